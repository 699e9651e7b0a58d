"""The real `blackjack bot` process under load over loopback, beside a bot that does nothing."""
