BEGIN TRANSACTION;
CREATE TABLE accounts (
	user_id INTEGER NOT NULL, 
	server_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	wallet INTEGER NOT NULL, 
	staked INTEGER NOT NULL, 
	worth INTEGER NOT NULL, 
	last_bet INTEGER NOT NULL, 
	win_streak INTEGER NOT NULL, 
	daily_day INTEGER NOT NULL, 
	daily_streak INTEGER NOT NULL, 
	top_up_at DOUBLE NOT NULL, 
	gift_sent_at DOUBLE NOT NULL, 
	gifts_day INTEGER NOT NULL, 
	gifts_received INTEGER NOT NULL, plays_privately BOOLEAN, reset_at DOUBLE DEFAULT '0' NOT NULL, daily_at DOUBLE DEFAULT '0' NOT NULL, language TEXT, 
	PRIMARY KEY (user_id, server_id), 
	CONSTRAINT no_debt CHECK (wallet >= 0 AND staked >= 0)
)
 WITHOUT ROWID

;
INSERT INTO "accounts" VALUES(1456074443980800055,419430400000000000,'Alice',8000,2000,10000,1000,0,-1,0,0.0,0.0,-1,0,NULL,0.0,0.0,NULL);
INSERT INTO "accounts" VALUES(1456074443980800075,419430400000000000,'Bob',11500,500,12000,500,1,-1,0,0.0,0.0,-1,0,1,0.0,0.0,NULL);
INSERT INTO "accounts" VALUES(1456074443980800076,419430400000000000,'Carol',9000,1000,10000,0,0,-1,0,0.0,0.0,-1,0,NULL,0.0,0.0,NULL);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0010');
CREATE TABLE awards (
	server_id INTEGER NOT NULL, 
	title TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	due DOUBLE, 
	is_decided BOOLEAN NOT NULL, 
	PRIMARY KEY (server_id, title)
);
CREATE TABLE bans (
	user_id INTEGER NOT NULL, 
	server_id INTEGER NOT NULL, 
	until DOUBLE, 
	reason TEXT NOT NULL, 
	PRIMARY KEY (user_id, server_id)
);
CREATE TABLE breaks (
	user_id INTEGER NOT NULL, 
	until DOUBLE NOT NULL, 
	PRIMARY KEY (user_id)
);
CREATE TABLE challenge_attempts (
	user_id INTEGER NOT NULL, 
	day INTEGER NOT NULL, 
	finished_day INTEGER NOT NULL, 
	streak INTEGER NOT NULL, 
	answers TEXT NOT NULL, 
	PRIMARY KEY (user_id)
);
CREATE TABLE challenge_scores (
	user_id INTEGER NOT NULL, 
	server_id INTEGER NOT NULL, 
	day INTEGER NOT NULL, 
	score INTEGER NOT NULL, 
	streak INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	shared_in INTEGER, 
	PRIMARY KEY (user_id, server_id)
);
CREATE TABLE entrants (
	id TEXT NOT NULL, 
	tournament_id INTEGER NOT NULL, 
	server_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	stack INTEGER NOT NULL, 
	staked INTEGER NOT NULL, 
	shown INTEGER NOT NULL, 
	hands INTEGER NOT NULL, 
	last_bet INTEGER NOT NULL, 
	prize INTEGER NOT NULL, 
	place INTEGER, 
	accuracy DOUBLE, 
	PRIMARY KEY (id)
);
INSERT INTO "entrants" VALUES('1456074452369408000:1456074443980800076',1456074452369408000,419430400000000000,1456074443980800076,10000,500,10000,0,500,0,NULL,NULL);
CREATE TABLE leavers (
	user_id INTEGER NOT NULL, 
	server_id INTEGER NOT NULL, 
	until DOUBLE NOT NULL, 
	chips INTEGER NOT NULL, 
	cooldowns TEXT NOT NULL, losses TEXT, 
	PRIMARY KEY (user_id, server_id)
);
CREATE TABLE log_entries (
	id INTEGER NOT NULL, 
	server_id INTEGER NOT NULL, 
	channel_id INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	due DOUBLE, 
	event TEXT NOT NULL, 
	actor_id INTEGER, 
	actor TEXT NOT NULL, 
	player_id INTEGER, 
	player TEXT NOT NULL, 
	details TEXT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE milestones (
	user_id INTEGER NOT NULL, 
	server_id INTEGER NOT NULL, 
	announced INTEGER NOT NULL, 
	reached TEXT NOT NULL, 
	PRIMARY KEY (user_id, server_id)
);
CREATE TABLE notes (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "notes" VALUES('commands','0837f580e79767585c891b3c501cb0995d99d8f6a6a97118d2b5197a1a55199c');
INSERT INTO "notes" VALUES('latest time','1767225601');
CREATE TABLE practice (
	user_id INTEGER NOT NULL, 
	server_id INTEGER NOT NULL, 
	answered INTEGER NOT NULL, 
	records TEXT NOT NULL, 
	last_spot TEXT NOT NULL, 
	PRIMARY KEY (user_id, server_id)
);
CREATE TABLE receipts (
	id INTEGER NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "receipts" VALUES(1456074443980800078);
INSERT INTO "receipts" VALUES(1456074448175104000);
INSERT INTO "receipts" VALUES(1456074452369408000);
INSERT INTO "receipts" VALUES(1456074456563712000);
INSERT INTO "receipts" VALUES(1456074460758016000);
INSERT INTO "receipts" VALUES(1456074464952320000);
INSERT INTO "receipts" VALUES(1456074469146624000);
INSERT INTO "receipts" VALUES(1456074473340928000);
CREATE TABLE reports (
	user_id INTEGER NOT NULL, 
	server_id INTEGER NOT NULL, 
	report TEXT NOT NULL, 
	skill INTEGER, 
	PRIMARY KEY (user_id, server_id)
);
INSERT INTO "reports" VALUES(1456074443980800075,419430400000000000,'{"format":2,"through":1,"expected":-6.605844998385821,"variance":4026467.0171816866,"decisions":1,"mistakes":0,"given_away":0,"right_in_a_row":1,"most_right_in_a_row":1,"recent_hints":"0","results":{"hands":1,"wins":1,"pushes":0,"naturals":0,"net":2000},"habits":[]}',NULL);
CREATE TABLE role_grants (
	user_id INTEGER NOT NULL, 
	server_id INTEGER NOT NULL, 
	role_id INTEGER NOT NULL, 
	stage TEXT NOT NULL, 
	due DOUBLE, 
	title TEXT, 
	price INTEGER NOT NULL, 
	season INTEGER NOT NULL, 
	days INTEGER NOT NULL, 
	failures INTEGER NOT NULL, 
	PRIMARY KEY (user_id, server_id, role_id)
);
CREATE TABLE rounds (
	id INTEGER NOT NULL, 
	shoe_id INTEGER NOT NULL, 
	start INTEGER NOT NULL, 
	cards TEXT NOT NULL, 
	dealer_cards TEXT NOT NULL, hands TEXT, dealt_to TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "rounds" VALUES(1456074443980800078,0,0,'10♠ 10♥ 10♦ 9♣','10♥ 9♣','["10♠ 10♦"]','1010');
CREATE TABLE seats (
	id INTEGER NOT NULL, 
	round_id INTEGER NOT NULL, 
	server_id INTEGER NOT NULL, 
	channel_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	bet INTEGER NOT NULL, 
	insurance INTEGER NOT NULL, 
	net INTEGER NOT NULL, 
	hands TEXT NOT NULL, 
	rules TEXT NOT NULL, 
	decisions TEXT NOT NULL, 
	hinted BOOLEAN NOT NULL, 
	mistakes TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "seats" VALUES(1,1456074443980800078,419430400000000000,1456074443980800054,1456074443980800075,1767225601.0,2000,0,2000,'[["10♠ 10♦",2000,"win",2000]]','decks=6 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=75','[[[[10,10],10,["hit","stand","double","split","surrender"],1],"stand",false]]',0,'[]');
CREATE TABLE servers (
	server_id INTEGER NOT NULL, 
	house TEXT NOT NULL, 
	PRIMARY KEY (server_id)
);
CREATE TABLE shoes (
	id INTEGER NOT NULL, 
	server_id INTEGER NOT NULL, 
	hash TEXT NOT NULL, 
	seed TEXT NOT NULL, 
	decks INTEGER NOT NULL, 
	sealed_ahead BOOLEAN NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE standings (
	server_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	period INTEGER NOT NULL, 
	net INTEGER, 
	biggest_win INTEGER, 
	streak INTEGER, 
	worth INTEGER, rounds INTEGER, titles INTEGER, 
	PRIMARY KEY (server_id, user_id, period)
)
 WITHOUT ROWID

;
INSERT INTO "standings" VALUES(419430400000000000,1456074443980800075,1,2000,2000,1,NULL,1,NULL);
INSERT INTO "standings" VALUES(419430400000000000,1456074443980800075,1002922,2000,2000,NULL,NULL,1,NULL);
INSERT INTO "standings" VALUES(419430400000000000,1456074443980800075,2020454,2000,2000,NULL,NULL,1,NULL);
CREATE TABLE tables (
	id TEXT NOT NULL, 
	server_id INTEGER NOT NULL, 
	channel_id INTEGER NOT NULL, 
	owner_id INTEGER NOT NULL, 
	staked INTEGER NOT NULL, 
	deadline DOUBLE, 
	snapshot TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES('419430400000000000:1456074443980800054:1456074443980800075',419430400000000000,1456074443980800054,1456074443980800075,0,1767225611.0,'{"format":2,"round":null,"last_round":null,"waiting":[],"shoe":{"id":0,"decks":8,"sealed_ahead":false,"order":"jwJV","position":4,"round_start":0,"riffles":0,"is_abandoned":false,"seed":""},"next_seed":"","regulars":[],"last_version":3,"last_shoe_id":null,"sealed_at":0,"played_at":1767225601,"message_id":1456074443980800079,"round_id":1456074443980800078,"wants_new_message":false,"left_shared_table":false,"unshown":[[{"id":1456074443980800078,"opened_at":1767225600,"deadline":1767226200,"version":3,"is_visible":true,"turn_seconds":600,"insurance_seconds":600,"seal":"","next_seal":"","cards_left":0,"new_shoe":false,"ran_dry":false,"cancelled":null,"draws":"","previous":null,"game":{"phase":"over","rules":"decks=6 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=75","dealer":"wV","seats":[{"id":1456074443980800075,"name":"Bob","computer":false,"bet":2000,"wagers":[["jJ",2000,false]],"turn":1,"insurance":null,"deadline":1767226201,"revision":3,"timed_out":false,"hinted":false,"decisions":[[[[10,10],10,["hit","stand","double","split","surrender"],1],"stand",false]],"balance":12000,"top_up_due":null,"milestones":[],"daily_is_ready":true}]}},1456074443980800079,1767225611,0]],"presses":[[1456074443980800075,"stand",1767225601]]}');
INSERT INTO "tables" VALUES('419430400000000000:1456074452369408000:1456074443980800076:t',419430400000000000,1456074452369408000,1456074443980800076,500,1767226204.0,'{"format":2,"round":{"id":1456074460758016000,"opened_at":1767225604,"deadline":1767226204,"version":2,"is_visible":false,"turn_seconds":600,"insurance_seconds":600,"seal":"","next_seal":"","cards_left":0,"new_shoe":false,"ran_dry":false,"cancelled":null,"draws":"","previous":null,"game":{"phase":"playing","rules":"decks=6 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=0","dealer":"wV","seats":[{"id":1456074443980800076,"name":"Carol","computer":false,"bet":500,"wagers":[["jJ",500,false]],"turn":0,"insurance":null,"deadline":1767226204,"revision":0,"timed_out":false,"hinted":false,"decisions":[],"balance":null,"top_up_due":null,"milestones":[],"daily_is_ready":false}]}},"last_round":null,"waiting":[],"shoe":{"id":0,"decks":8,"sealed_ahead":false,"order":"jwJV","position":4,"round_start":0,"riffles":0,"is_abandoned":false,"seed":""},"next_seed":"","regulars":[],"last_version":0,"last_shoe_id":null,"sealed_at":0,"played_at":1767225604,"message_id":1456074456563712001,"round_id":1456074460758016000,"wants_new_message":false,"left_shared_table":false,"unshown":[],"presses":[[1456074443980800076,"again:after 0",1767225604]]}');
INSERT INTO "tables" VALUES('419430400000000000:1456074443980800054:1456074443980800075:p',419430400000000000,1456074443980800054,1456074443980800075,500,1767226205.0,'{"format":2,"round":{"id":1456074464952320000,"opened_at":1767225605,"deadline":1767226205,"version":2,"is_visible":true,"turn_seconds":600,"insurance_seconds":600,"seal":"","next_seal":"","cards_left":0,"new_shoe":false,"ran_dry":false,"cancelled":null,"draws":"","previous":null,"game":{"phase":"playing","rules":"decks=6 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=75","dealer":"wV","seats":[{"id":1456074443980800075,"name":"Bob","computer":false,"bet":500,"wagers":[["jJ",500,false]],"turn":0,"insurance":null,"deadline":1767226205,"revision":0,"timed_out":false,"hinted":false,"decisions":[],"balance":null,"top_up_due":null,"milestones":[],"daily_is_ready":false}]}},"last_round":null,"waiting":[],"shoe":{"id":0,"decks":8,"sealed_ahead":false,"order":"jwJV","position":4,"round_start":0,"riffles":0,"is_abandoned":false,"seed":""},"next_seed":"","regulars":[],"last_version":0,"last_shoe_id":null,"sealed_at":0,"played_at":1767225605,"message_id":1456074464952320001,"round_id":1456074464952320000,"wants_new_message":false,"left_shared_table":false,"unshown":[],"presses":[]}');
INSERT INTO "tables" VALUES('419430400000000000:1456074443980800054:0',419430400000000000,1456074443980800054,0,2000,1767225652.0,'{"format":2,"round":{"id":1456074469146624000,"opened_at":1767225606,"deadline":1767225626,"version":3,"is_visible":true,"turn_seconds":45,"insurance_seconds":20,"seal":"","next_seal":"","cards_left":3,"new_shoe":false,"ran_dry":false,"cancelled":null,"draws":"1","previous":null,"game":{"phase":"playing","rules":"decks=6 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=75","dealer":"sW","seats":[{"id":1456074443980800055,"name":"Alice","computer":false,"bet":1000,"wagers":[["hc",1000,false],["H",1000,false]],"turn":0,"insurance":null,"deadline":1767225652,"revision":3,"timed_out":false,"hinted":false,"decisions":[[[[8,8],6,["hit","stand","double","split","surrender"],1],"split",false]],"balance":null,"top_up_due":null,"milestones":[],"daily_is_ready":false}]}},"last_round":null,"waiting":[],"shoe":{"id":0,"decks":8,"sealed_ahead":false,"order":"hsHWcwJW","position":5,"round_start":0,"riffles":0,"is_abandoned":false,"seed":""},"next_seed":"","regulars":[],"last_version":0,"last_shoe_id":null,"sealed_at":0,"played_at":1767225606,"message_id":1456074469146624001,"round_id":1456074469146624000,"wants_new_message":false,"left_shared_table":false,"unshown":[],"presses":[[1456074443980800055,"split",1767225607]]}');
CREATE TABLE tips (
	user_id INTEGER NOT NULL, 
	are_off BOOLEAN NOT NULL, 
	PRIMARY KEY (user_id)
);
CREATE TABLE tournament_hands (
	round_id INTEGER NOT NULL, 
	tournament_id INTEGER NOT NULL, 
	server_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	bet INTEGER NOT NULL, 
	net INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	hands TEXT NOT NULL, 
	decisions TEXT NOT NULL, 
	PRIMARY KEY (round_id)
);
CREATE TABLE tournaments (
	id INTEGER NOT NULL, 
	server_id INTEGER NOT NULL, 
	channel_id INTEGER NOT NULL, 
	seconds INTEGER NOT NULL, 
	hands INTEGER NOT NULL, 
	fee INTEGER NOT NULL, 
	prize INTEGER NOT NULL, 
	repeat_days INTEGER NOT NULL, 
	gifts_day INTEGER NOT NULL, 
	entrants INTEGER NOT NULL, 
	finishers INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	drawn INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	rules TEXT NOT NULL, 
	stage TEXT NOT NULL, 
	first_at DOUBLE NOT NULL, 
	starts_at DOUBLE NOT NULL, 
	ends_at DOUBLE NOT NULL, 
	ticked_at DOUBLE NOT NULL, 
	is_duel BOOLEAN NOT NULL, 
	is_announced BOOLEAN NOT NULL, 
	is_graded BOOLEAN NOT NULL, 
	has_tables BOOLEAN NOT NULL, 
	rival_id INTEGER, 
	message_id INTEGER, 
	due DOUBLE, 
	PRIMARY KEY (id)
);
INSERT INTO "tournaments" VALUES(1456074452369408000,419430400000000000,1456074443980800054,1200,20,1000,0,0,0,1,0,3,3,'','decks=6 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=75','playing',1767225602.0,1767225602.0,1767226802.0,1767225607.0,0,0,0,1,NULL,1456074452369408001,1767225612.0);
CREATE TABLE transfers (
	id INTEGER NOT NULL, 
	server_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	source TEXT NOT NULL, 
	target TEXT NOT NULL, 
	amount INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	round_id INTEGER, 
	note TEXT, other_id INTEGER, 
	PRIMARY KEY (id), 
	CONSTRAINT chips_move CHECK (amount > 0)
);
INSERT INTO "transfers" VALUES(1,419430400000000000,1456074443980800075,1767225600.0,'house','wallet',10000,'opening',NULL,NULL,NULL);
INSERT INTO "transfers" VALUES(2,419430400000000000,1456074443980800075,1767225600.0,'wallet','table',2000,'stake',NULL,'bet',NULL);
INSERT INTO "transfers" VALUES(3,419430400000000000,1456074443980800075,1767225601.0,'table','wallet',2000,'return',1456074443980800078,NULL,NULL);
INSERT INTO "transfers" VALUES(4,419430400000000000,1456074443980800075,1767225601.0,'house','wallet',2000,'win',1456074443980800078,NULL,NULL);
INSERT INTO "transfers" VALUES(5,419430400000000000,1456074443980800076,1767225603.0,'house','wallet',10000,'opening',NULL,NULL,NULL);
INSERT INTO "transfers" VALUES(6,419430400000000000,1456074443980800076,1767225603.0,'wallet','table',1000,'entry',1456074452369408000,NULL,NULL);
INSERT INTO "transfers" VALUES(7,419430400000000000,1456074443980800075,1767225605.0,'wallet','table',500,'stake',NULL,'bet',NULL);
INSERT INTO "transfers" VALUES(8,419430400000000000,1456074443980800055,1767225606.0,'house','wallet',10000,'opening',NULL,NULL,NULL);
INSERT INTO "transfers" VALUES(9,419430400000000000,1456074443980800055,1767225606.0,'wallet','table',1000,'stake',NULL,'bet',NULL);
INSERT INTO "transfers" VALUES(10,419430400000000000,1456074443980800055,1767225607.0,'wallet','table',1000,'stake',NULL,'split',NULL);
CREATE INDEX accounts_by_worth ON accounts (server_id, worth, user_id);
CREATE INDEX reports_by_skill ON reports (server_id, skill, user_id) WHERE skill IS NOT NULL;
CREATE INDEX rounds_by_shoe ON rounds (shoe_id);
CREATE INDEX seats_by_player ON seats (server_id, user_id, id);
CREATE INDEX seats_by_round ON seats (round_id);
CREATE INDEX seats_ungraded ON seats (id) WHERE mistakes IS NULL;
CREATE INDEX shoes_by_hash ON shoes (server_id, hash);
CREATE INDEX standings_by_biggest_win ON standings (period, server_id, biggest_win, user_id) WHERE biggest_win IS NOT NULL;
CREATE INDEX standings_by_net ON standings (period, server_id, net, user_id) WHERE net IS NOT NULL;
CREATE INDEX standings_by_streak ON standings (period, server_id, streak, user_id) WHERE streak IS NOT NULL;
CREATE INDEX standings_by_worth ON standings (period, server_id, worth, user_id) WHERE worth IS NOT NULL;
CREATE INDEX tables_by_deadline ON tables (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX tables_by_server ON tables (server_id, owner_id);
CREATE INDEX transfers_by_player ON transfers (server_id, user_id, id);
CREATE INDEX bans_by_server ON bans (server_id, until, user_id);
CREATE INDEX log_entries_by_channel ON log_entries (channel_id, id);
CREATE INDEX log_entries_by_due ON log_entries (due);
CREATE INDEX transfers_by_other ON transfers (other_id, server_id) WHERE other_id IS NOT NULL;
CREATE INDEX tournaments_by_server ON tournaments (server_id, stage);
CREATE INDEX tournaments_by_due ON tournaments (due) WHERE due IS NOT NULL;
CREATE INDEX entrants_by_tournament ON entrants (tournament_id);
CREATE INDEX entrants_by_player ON entrants (server_id, user_id);
CREATE INDEX tournament_hands_by_player ON tournament_hands (server_id, user_id, tournament_id);
CREATE INDEX standings_by_titles ON standings (period, server_id, titles, user_id) WHERE titles IS NOT NULL;
CREATE INDEX role_grants_by_title ON role_grants (server_id, title);
CREATE INDEX role_grants_by_due ON role_grants (due);
CREATE INDEX awards_by_due ON awards (due);
CREATE INDEX challenge_scores_by_day ON challenge_scores (server_id, day, score);
COMMIT;
