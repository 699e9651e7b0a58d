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
	gifts_received INTEGER NOT NULL,
	PRIMARY KEY (user_id, server_id),
	CONSTRAINT no_debt CHECK (wallet >= 0 AND staked >= 0)
)
 WITHOUT ROWID

;
INSERT INTO "accounts" VALUES(11,29360128,'Alice',12000,2000,14000,1000,2,20454,1,0.0,0.0,-1,0);
INSERT INTO "accounts" VALUES(12,29360128,'Bob',13500,500,14000,500,0,-1,0,0.0,0.0,20454,4000);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE breaks (
	user_id INTEGER NOT NULL,
	until DOUBLE NOT NULL,
	PRIMARY KEY (user_id)
);
INSERT INTO "breaks" VALUES(13,1767229200.0);
CREATE TABLE leavers (
	user_id INTEGER NOT NULL,
	server_id INTEGER NOT NULL,
	until DOUBLE NOT NULL,
	chips INTEGER NOT NULL,
	cooldowns TEXT NOT NULL,
	PRIMARY KEY (user_id, server_id)
);
INSERT INTO "leavers" VALUES(13,29360128,1769817600.0,6000,'{"daily_day":-1,"top_up_at":0.0,"gift_sent_at":1767225600.0,"gifts_day":-1,"gifts_received":0}');
CREATE TABLE notes (
	name TEXT NOT NULL,
	value TEXT NOT NULL,
	PRIMARY KEY (name)
);
CREATE TABLE receipts (
	id INTEGER NOT NULL,
	PRIMARY KEY (id)
);
INSERT INTO "receipts" VALUES(1152921504606846976);
INSERT INTO "receipts" VALUES(1152921504606846977);
INSERT INTO "receipts" VALUES(1152921504606846978);
INSERT INTO "receipts" VALUES(1152921504606846979);
INSERT INTO "receipts" VALUES(1152921504606846980);
INSERT INTO "receipts" VALUES(1152921504606846981);
INSERT INTO "receipts" VALUES(1152921504606846982);
INSERT INTO "receipts" VALUES(1152921504606846983);
INSERT INTO "receipts" VALUES(1152921504606846984);
INSERT INTO "receipts" VALUES(1152921504606846985);
INSERT INTO "receipts" VALUES(1152921504606846986);
INSERT INTO "receipts" VALUES(1152921504606846987);
INSERT INTO "receipts" VALUES(1152921504606846988);
CREATE TABLE reports (
	user_id INTEGER NOT NULL,
	server_id INTEGER NOT NULL,
	report TEXT NOT NULL,
	skill INTEGER,
	PRIMARY KEY (user_id, server_id)
);
INSERT INTO "reports" VALUES(12,29360128,'{"through":1,"expected":0.2050630755734889,"decisions":2,"mistakes":0,"given_away":0,"recent_hints":"0","format":1,"results":{"hands":1,"wins":0,"pushes":1,"naturals":0,"net":0},"habits":[]}',NULL);
INSERT INTO "reports" VALUES(11,29360128,'{"through":2,"expected":-898.3402321608816,"decisions":1,"mistakes":1,"given_away":0.9003908629166164,"recent_hints":"0","format":1,"results":{"hands":1,"wins":1,"pushes":0,"naturals":0,"net":1000},"habits":[[["hard",11,6,"stand","double"],[1,900.3908629166164]]]}',NULL);
CREATE TABLE rounds (
	id INTEGER NOT NULL,
	shoe_id INTEGER NOT NULL,
	start INTEGER NOT NULL,
	cards TEXT NOT NULL,
	dealer_cards TEXT NOT NULL,
	PRIMARY KEY (id)
);
INSERT INTO "rounds" VALUES(1152921504606846977,1152921504606846977,0,'J♦ A♣ 10♣ 3♦ 6♠','A♣ 3♦ 6♠');
INSERT INTO "rounds" VALUES(1152921504606846980,0,0,'6♠ 6♥ 5♦ 10♣ 10♠','6♥ 10♣ 10♠');
INSERT INTO "rounds" VALUES(1152921504606846982,0,0,'10♠ 10♥ 10♦ 9♣','10♥ 9♣');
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
INSERT INTO "seats" VALUES(1,1152921504606846977,29360128,3,12,1767225600.0,100,0,0,'[["J♦ 10♣",100,"push",0]]','decks=1 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=0','[[[[10,10],1,["insurance","no insurance"],1],"no insurance"],[[[10,10],1,["hit","stand","double","split","surrender"],1],"stand"]]',0,'[]');
INSERT INTO "seats" VALUES(2,1152921504606846980,29360128,1,11,1767225600.0,1000,0,1000,'[["6♠ 5♦",1000,"win",1000]]','decks=1 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=0','[[[[5,6],6,["hit","stand","double","surrender"],1],"stand"]]',0,'[[0,"double",0.9003908629166164]]');
INSERT INTO "seats" VALUES(3,1152921504606846982,29360128,1,11,1767225600.0,1000,0,1000,'[["10♠ 10♦",1000,"win",1000]]','decks=1 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=0','[[[[10,10],10,["hit","stand","double","split","surrender"],1],"stand"]]',0,NULL);
CREATE TABLE servers (
	server_id INTEGER NOT NULL,
	house TEXT NOT NULL,
	PRIMARY KEY (server_id)
);
INSERT INTO "servers" VALUES(29360128,'{"format":1,"rules":"decks=1 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=0","min_bet":100,"max_bet":100000,"turn_seconds":45,"hints":true,"starting_chips":10000,"daily":2000,"gift_cap":10000,"currency":"coins","style":"emoji","channels":[],"log_channel":null,"season":1}');
CREATE TABLE shoes (
	id INTEGER NOT NULL,
	server_id INTEGER NOT NULL,
	hash TEXT NOT NULL,
	seed TEXT NOT NULL,
	decks INTEGER NOT NULL,
	sealed_ahead BOOLEAN NOT NULL,
	PRIMARY KEY (id)
);
INSERT INTO "shoes" VALUES(1152921504606846977,29360128,'70dfd5de7bcc7d4c9bc6c21c753a521dbc74d6cfda10ebdd5c04173e7b002aed','fd3feb3c9250b7974a9b528b69636321a461b55ef55b7beafd809a9a9e925b79',1,0);
CREATE TABLE standings (
	server_id INTEGER NOT NULL,
	user_id INTEGER NOT NULL,
	period INTEGER NOT NULL,
	net INTEGER,
	biggest_win INTEGER,
	streak INTEGER,
	worth INTEGER,
	PRIMARY KEY (server_id, user_id, period)
)
 WITHOUT ROWID

;
INSERT INTO "standings" VALUES(29360128,11,1,2000,1000,2,NULL);
INSERT INTO "standings" VALUES(29360128,11,1002922,2000,1000,NULL,NULL);
INSERT INTO "standings" VALUES(29360128,11,2020454,2000,1000,NULL,NULL);
INSERT INTO "standings" VALUES(29360128,12,1,0,NULL,NULL,NULL);
INSERT INTO "standings" VALUES(29360128,12,1002922,0,NULL,NULL,NULL);
INSERT INTO "standings" VALUES(29360128,12,2020454,0,NULL,NULL,NULL);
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
INSERT INTO "tables" VALUES('29360128:3:0',29360128,3,0,0,1767225610.0,'{"format":1,"round":null,"waiting":[],"unshown":[{"id":1152921504606846977,"deadline":1767225610,"version":4,"message_id":null,"turn_seconds":45,"redraws":0,"seal":"70dfd5de7bcc7d4c9bc6c21c753a521dbc74d6cfda10ebdd5c04173e7b002aed","next_seal":"e9db47e8b2e881924044563826ca6da7305f5321cf9086bf0b0d21f440c693ab","cards_left":47,"new_shoe":true,"ran_dry":false,"cancelled":null,"game":{"phase":"over","rules":"decks=1 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=0","dealer":"NCf","seats":[{"id":12,"name":"Bob","computer":false,"bet":100,"wagers":[["KW",100,false]],"turn":1,"insurance":0,"deadline":1767225645,"revision":4,"timed_out":false,"hinted":false,"decisions":[[[[10,10],1,["insurance","no insurance"],1],"no insurance"],[[[10,10],1,["hit","stand","double","split","surrender"],1],"stand"]],"balance":10000}]}}],"shoe":null,"last_shoe_id":1152921504606846977,"next_seed":"a6342fa0fdb8b294d97fc6103d92089b25fa5e039f52a8e8a95f64d6589c1f78","sealed_at":1767225600,"played_at":1767225600,"regulars":[[12,1767225600]],"presses":[]}');
INSERT INTO "tables" VALUES('29360128:1:0',29360128,1,0,2500,1767225610.0,'{"format":1,"round":{"id":1152921504606846986,"deadline":1767225620,"version":4,"message_id":5000,"turn_seconds":45,"redraws":0,"seal":"","next_seal":"","cards_left":7,"new_shoe":false,"ran_dry":false,"cancelled":null,"game":{"phase":"playing","rules":"decks=1 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=0","dealer":"sW","seats":[{"id":11,"name":"Alice","computer":false,"bet":1000,"wagers":[["hc",1000,false],["H",1000,false]],"turn":0,"insurance":null,"deadline":1767225645,"revision":3,"timed_out":false,"hinted":false,"decisions":[[[[8,8],6,["hit","stand","double","split","surrender"],1],"split"]],"balance":null}]}},"waiting":[[1152921504606846988,12,"Bob",500,1767225600,false]],"unshown":[{"id":1152921504606846980,"deadline":1767225610,"version":3,"message_id":null,"turn_seconds":45,"redraws":0,"seal":"","next_seal":"","cards_left":0,"new_shoe":false,"ran_dry":false,"cancelled":null,"game":{"phase":"over","rules":"decks=1 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=0","dealer":"sWj","seats":[{"id":11,"name":"Alice","computer":false,"bet":1000,"wagers":[["fE",1000,false]],"turn":1,"insurance":null,"deadline":1767225645,"revision":3,"timed_out":false,"hinted":false,"decisions":[[[[5,6],6,["hit","stand","double","surrender"],1],"stand"]],"balance":11000}]}},{"id":1152921504606846982,"deadline":1767225610,"version":3,"message_id":null,"turn_seconds":45,"redraws":0,"seal":"","next_seal":"","cards_left":0,"new_shoe":false,"ran_dry":false,"cancelled":null,"game":{"phase":"over","rules":"decks=1 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=0","dealer":"wV","seats":[{"id":11,"name":"Alice","computer":false,"bet":1000,"wagers":[["jJ",1000,false]],"turn":1,"insurance":null,"deadline":1767225645,"revision":3,"timed_out":false,"hinted":false,"decisions":[[[[10,10],10,["hit","stand","double","split","surrender"],1],"stand"]],"balance":12000}]}}],"shoe":{"id":0,"decks":8,"seed":"","sealed_ahead":false,"order":"hsHWcvJWjwJW","position":5,"round_start":0,"riffles":0},"last_shoe_id":null,"next_seed":"","sealed_at":0,"played_at":1767225600,"regulars":[[11,1767225600]],"presses":[]}');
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
	note TEXT,
	PRIMARY KEY (id),
	CONSTRAINT chips_move CHECK (amount > 0)
);
INSERT INTO "transfers" VALUES(1,29360128,12,1767225600.0,'house','wallet',10000,'opening',NULL,NULL);
INSERT INTO "transfers" VALUES(2,29360128,12,1767225600.0,'wallet','table',100,'stake',NULL,'bet');
INSERT INTO "transfers" VALUES(3,29360128,12,1767225600.0,'table','wallet',100,'return',1152921504606846977,NULL);
INSERT INTO "transfers" VALUES(4,29360128,11,1767225600.0,'house','wallet',10000,'opening',NULL,NULL);
INSERT INTO "transfers" VALUES(5,29360128,11,1767225600.0,'wallet','table',1000,'stake',NULL,'bet');
INSERT INTO "transfers" VALUES(6,29360128,11,1767225600.0,'table','wallet',1000,'return',1152921504606846980,NULL);
INSERT INTO "transfers" VALUES(7,29360128,11,1767225600.0,'house','wallet',1000,'win',1152921504606846980,NULL);
INSERT INTO "transfers" VALUES(8,29360128,11,1767225600.0,'wallet','table',1000,'stake',NULL,'bet');
INSERT INTO "transfers" VALUES(9,29360128,11,1767225600.0,'table','wallet',1000,'return',1152921504606846982,NULL);
INSERT INTO "transfers" VALUES(10,29360128,11,1767225600.0,'house','wallet',1000,'win',1152921504606846982,NULL);
INSERT INTO "transfers" VALUES(11,29360128,11,1767225600.0,'house','wallet',2000,'daily',NULL,NULL);
INSERT INTO "transfers" VALUES(12,29360128,0,1767225600.0,'house','wallet',10000,'opening',NULL,NULL);
INSERT INTO "transfers" VALUES(13,29360128,0,1767225600.0,'wallet','house',4000,'gift',NULL,NULL);
INSERT INTO "transfers" VALUES(14,29360128,12,1767225600.0,'house','wallet',4000,'gift',NULL,NULL);
INSERT INTO "transfers" VALUES(15,29360128,0,1767225600.0,'wallet','house',6000,'closing',NULL,NULL);
INSERT INTO "transfers" VALUES(16,29360128,11,1767225600.0,'wallet','table',1000,'stake',NULL,'bet');
INSERT INTO "transfers" VALUES(17,29360128,11,1767225600.0,'wallet','table',1000,'stake',NULL,'split');
INSERT INTO "transfers" VALUES(18,29360128,12,1767225600.0,'wallet','table',500,'stake',NULL,'bet');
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
CREATE TABLE marks (
	server_id INTEGER NOT NULL,
	board TEXT NOT NULL,
	period INTEGER NOT NULL,
	score INTEGER NOT NULL,
	reached_by INTEGER NOT NULL,
	PRIMARY KEY (server_id, board, period, score)
)
 WITHOUT ROWID

;
CREATE TRIGGER accounts_worth_insert AFTER insert ON accounts FOR EACH ROW WHEN NULL IS NOT NEW.worth BEGIN UPDATE marks SET reached_by = reached_by + CASE WHEN score <= NEW.worth THEN 1 ELSE -1 END WHERE server_id = NEW.server_id AND period = 0 AND board = 'accounts.worth' AND coalesce(score <= NULL, false) <> coalesce(score <= NEW.worth, false); END;
CREATE TRIGGER accounts_worth_update AFTER update ON accounts FOR EACH ROW WHEN OLD.worth IS NOT NEW.worth BEGIN UPDATE marks SET reached_by = reached_by + CASE WHEN score <= NEW.worth THEN 1 ELSE -1 END WHERE server_id = NEW.server_id AND period = 0 AND board = 'accounts.worth' AND coalesce(score <= OLD.worth, false) <> coalesce(score <= NEW.worth, false); END;
CREATE TRIGGER accounts_worth_delete AFTER delete ON accounts FOR EACH ROW WHEN OLD.worth IS NOT NULL BEGIN UPDATE marks SET reached_by = reached_by + CASE WHEN score <= NULL THEN 1 ELSE -1 END WHERE server_id = OLD.server_id AND period = 0 AND board = 'accounts.worth' AND coalesce(score <= OLD.worth, false) <> coalesce(score <= NULL, false); END;
CREATE TRIGGER reports_skill_insert AFTER insert ON reports FOR EACH ROW WHEN NULL IS NOT NEW.skill BEGIN UPDATE marks SET reached_by = reached_by + CASE WHEN score <= NEW.skill THEN 1 ELSE -1 END WHERE server_id = NEW.server_id AND period = 0 AND board = 'reports.skill' AND coalesce(score <= NULL, false) <> coalesce(score <= NEW.skill, false); END;
CREATE TRIGGER reports_skill_update AFTER update ON reports FOR EACH ROW WHEN OLD.skill IS NOT NEW.skill BEGIN UPDATE marks SET reached_by = reached_by + CASE WHEN score <= NEW.skill THEN 1 ELSE -1 END WHERE server_id = NEW.server_id AND period = 0 AND board = 'reports.skill' AND coalesce(score <= OLD.skill, false) <> coalesce(score <= NEW.skill, false); END;
CREATE TRIGGER reports_skill_delete AFTER delete ON reports FOR EACH ROW WHEN OLD.skill IS NOT NULL BEGIN UPDATE marks SET reached_by = reached_by + CASE WHEN score <= NULL THEN 1 ELSE -1 END WHERE server_id = OLD.server_id AND period = 0 AND board = 'reports.skill' AND coalesce(score <= OLD.skill, false) <> coalesce(score <= NULL, false); END;
CREATE TRIGGER standings_net_insert AFTER insert ON standings FOR EACH ROW WHEN NULL IS NOT NEW.net BEGIN UPDATE marks SET reached_by = reached_by + CASE WHEN score <= NEW.net THEN 1 ELSE -1 END WHERE server_id = NEW.server_id AND period = NEW.period AND board = 'standings.net' AND coalesce(score <= NULL, false) <> coalesce(score <= NEW.net, false); END;
CREATE TRIGGER standings_net_update AFTER update ON standings FOR EACH ROW WHEN OLD.net IS NOT NEW.net BEGIN UPDATE marks SET reached_by = reached_by + CASE WHEN score <= NEW.net THEN 1 ELSE -1 END WHERE server_id = NEW.server_id AND period = NEW.period AND board = 'standings.net' AND coalesce(score <= OLD.net, false) <> coalesce(score <= NEW.net, false); END;
CREATE TRIGGER standings_net_delete AFTER delete ON standings FOR EACH ROW WHEN OLD.net IS NOT NULL BEGIN UPDATE marks SET reached_by = reached_by + CASE WHEN score <= NULL THEN 1 ELSE -1 END WHERE server_id = OLD.server_id AND period = OLD.period AND board = 'standings.net' AND coalesce(score <= OLD.net, false) <> coalesce(score <= NULL, false); END;
CREATE TRIGGER standings_biggest_win_insert AFTER insert ON standings FOR EACH ROW WHEN NULL IS NOT NEW.biggest_win BEGIN UPDATE marks SET reached_by = reached_by + CASE WHEN score <= NEW.biggest_win THEN 1 ELSE -1 END WHERE server_id = NEW.server_id AND period = NEW.period AND board = 'standings.biggest_win' AND coalesce(score <= NULL, false) <> coalesce(score <= NEW.biggest_win, false); END;
CREATE TRIGGER standings_biggest_win_update AFTER update ON standings FOR EACH ROW WHEN OLD.biggest_win IS NOT NEW.biggest_win BEGIN UPDATE marks SET reached_by = reached_by + CASE WHEN score <= NEW.biggest_win THEN 1 ELSE -1 END WHERE server_id = NEW.server_id AND period = NEW.period AND board = 'standings.biggest_win' AND coalesce(score <= OLD.biggest_win, false) <> coalesce(score <= NEW.biggest_win, false); END;
CREATE TRIGGER standings_biggest_win_delete AFTER delete ON standings FOR EACH ROW WHEN OLD.biggest_win IS NOT NULL BEGIN UPDATE marks SET reached_by = reached_by + CASE WHEN score <= NULL THEN 1 ELSE -1 END WHERE server_id = OLD.server_id AND period = OLD.period AND board = 'standings.biggest_win' AND coalesce(score <= OLD.biggest_win, false) <> coalesce(score <= NULL, false); END;
CREATE TRIGGER standings_streak_insert AFTER insert ON standings FOR EACH ROW WHEN NULL IS NOT NEW.streak BEGIN UPDATE marks SET reached_by = reached_by + CASE WHEN score <= NEW.streak THEN 1 ELSE -1 END WHERE server_id = NEW.server_id AND period = NEW.period AND board = 'standings.streak' AND coalesce(score <= NULL, false) <> coalesce(score <= NEW.streak, false); END;
CREATE TRIGGER standings_streak_update AFTER update ON standings FOR EACH ROW WHEN OLD.streak IS NOT NEW.streak BEGIN UPDATE marks SET reached_by = reached_by + CASE WHEN score <= NEW.streak THEN 1 ELSE -1 END WHERE server_id = NEW.server_id AND period = NEW.period AND board = 'standings.streak' AND coalesce(score <= OLD.streak, false) <> coalesce(score <= NEW.streak, false); END;
CREATE TRIGGER standings_streak_delete AFTER delete ON standings FOR EACH ROW WHEN OLD.streak IS NOT NULL BEGIN UPDATE marks SET reached_by = reached_by + CASE WHEN score <= NULL THEN 1 ELSE -1 END WHERE server_id = OLD.server_id AND period = OLD.period AND board = 'standings.streak' AND coalesce(score <= OLD.streak, false) <> coalesce(score <= NULL, false); END;
CREATE TRIGGER standings_worth_insert AFTER insert ON standings FOR EACH ROW WHEN NULL IS NOT NEW.worth BEGIN UPDATE marks SET reached_by = reached_by + CASE WHEN score <= NEW.worth THEN 1 ELSE -1 END WHERE server_id = NEW.server_id AND period = NEW.period AND board = 'standings.worth' AND coalesce(score <= NULL, false) <> coalesce(score <= NEW.worth, false); END;
CREATE TRIGGER standings_worth_update AFTER update ON standings FOR EACH ROW WHEN OLD.worth IS NOT NEW.worth BEGIN UPDATE marks SET reached_by = reached_by + CASE WHEN score <= NEW.worth THEN 1 ELSE -1 END WHERE server_id = NEW.server_id AND period = NEW.period AND board = 'standings.worth' AND coalesce(score <= OLD.worth, false) <> coalesce(score <= NEW.worth, false); END;
CREATE TRIGGER standings_worth_delete AFTER delete ON standings FOR EACH ROW WHEN OLD.worth IS NOT NULL BEGIN UPDATE marks SET reached_by = reached_by + CASE WHEN score <= NULL THEN 1 ELSE -1 END WHERE server_id = OLD.server_id AND period = OLD.period AND board = 'standings.worth' AND coalesce(score <= OLD.worth, false) <> coalesce(score <= NULL, false); END;
COMMIT;
