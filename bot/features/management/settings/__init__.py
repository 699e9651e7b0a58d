"""Each setting is declared here once. Its option, control, check and log line follow from that."""
