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
INSERT INTO "accounts" VALUES(1456074443980800055,419430400000000000,'Alice',8000,2000,10000,1000,0,-1,0,0.0,0.0,-1,0);
INSERT INTO "accounts" VALUES(1456074443980800056,419430400000000000,'Bob',11500,500,12000,500,1,-1,0,0.0,0.0,-1,0);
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
CREATE TABLE leavers (
	user_id INTEGER NOT NULL, 
	server_id INTEGER NOT NULL, 
	until DOUBLE NOT NULL, 
	chips INTEGER NOT NULL, 
	cooldowns TEXT NOT NULL, 
	PRIMARY KEY (user_id, server_id)
);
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
CREATE TABLE notes (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "notes" VALUES('commands','5a97702de1a201064cc21f3177cf17bd7777dd727d60336b5a5e1260425f2f33');
CREATE TABLE receipts (
	id INTEGER NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "receipts" VALUES(1456074443980800070);
INSERT INTO "receipts" VALUES(1456074448175104000);
INSERT INTO "receipts" VALUES(1456074532061184000);
INSERT INTO "receipts" VALUES(1456074536255488000);
INSERT INTO "receipts" VALUES(1456074540449792000);
CREATE TABLE reports (
	user_id INTEGER NOT NULL, 
	server_id INTEGER NOT NULL, 
	report TEXT NOT NULL, 
	skill INTEGER, 
	PRIMARY KEY (user_id, server_id)
);
CREATE TABLE rounds (
	id INTEGER NOT NULL, 
	shoe_id INTEGER NOT NULL, 
	start INTEGER NOT NULL, 
	cards TEXT NOT NULL, 
	dealer_cards TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "rounds" VALUES(1456074443980800070,0,0,'10♠ 10♥ 10♦ 9♣','10♥ 9♣');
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
INSERT INTO "seats" VALUES(1,1456074443980800070,419430400000000000,1456074443980800054,1456074443980800056,1767225601.0,2000,0,2000,'[["10♠ 10♦",2000,"win",2000]]','decks=6 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=75','[[[[10,10],10,["hit","stand","double","split","surrender"],1],"stand"]]',0,NULL);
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
	worth INTEGER, 
	PRIMARY KEY (server_id, user_id, period)
)
 WITHOUT ROWID

;
INSERT INTO "standings" VALUES(419430400000000000,1456074443980800056,1,2000,2000,1,NULL);
INSERT INTO "standings" VALUES(419430400000000000,1456074443980800056,1002922,2000,2000,NULL,NULL);
INSERT INTO "standings" VALUES(419430400000000000,1456074443980800056,2020454,2000,2000,NULL,NULL);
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
INSERT INTO "tables" VALUES('419430400000000000:1456074443980800054:1456074443980800056',419430400000000000,1456074443980800054,1456074443980800056,0,1767229201.0,'{"format":1,"round":null,"waiting":[],"unshown":[],"shoe":{"id":0,"decks":8,"seed":"","sealed_ahead":false,"order":"jwJVjwIW","position":4,"round_start":0,"riffles":0},"last_shoe_id":null,"next_seed":"","sealed_at":0,"played_at":1767225601,"regulars":[],"presses":[[1456074443980800056,"stand",1767225601]]}');
INSERT INTO "tables" VALUES('419430400000000000:1456074443980800054:0',419430400000000000,1456074443980800054,0,2500,1767225667.0,'{"format":1,"round":{"id":1456074532061184000,"deadline":1767225641,"version":4,"message_id":1456074532061184001,"turn_seconds":45,"redraws":0,"seal":"","next_seal":"","cards_left":7,"new_shoe":false,"ran_dry":false,"cancelled":null,"game":{"phase":"playing","rules":"decks=6 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=75","dealer":"sW","seats":[{"id":1456074443980800055,"name":"Alice","computer":false,"bet":1000,"wagers":[["hc",1000,false],["H",1000,false]],"turn":0,"insurance":null,"deadline":1767225667,"revision":3,"timed_out":false,"hinted":false,"decisions":[[[[8,8],6,["hit","stand","double","split","surrender"],1],"split"]],"balance":null}]}},"waiting":[[1456074540449792000,1456074443980800056,"Bob",500,1767225623,false]],"unshown":[],"shoe":{"id":0,"decks":8,"seed":"","sealed_ahead":false,"order":"hsHWcwIWjwJV","position":5,"round_start":0,"riffles":0},"last_shoe_id":null,"next_seed":"","sealed_at":0,"played_at":1767225621,"regulars":[],"presses":[[1456074443980800055,"split",1767225622]]}');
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
INSERT INTO "transfers" VALUES(1,419430400000000000,1456074443980800056,1767225600.0,'house','wallet',10000,'opening',NULL,NULL);
INSERT INTO "transfers" VALUES(2,419430400000000000,1456074443980800056,1767225600.0,'wallet','table',2000,'stake',NULL,'bet');
INSERT INTO "transfers" VALUES(3,419430400000000000,1456074443980800056,1767225601.0,'table','wallet',2000,'return',1456074443980800070,NULL);
INSERT INTO "transfers" VALUES(4,419430400000000000,1456074443980800056,1767225601.0,'house','wallet',2000,'win',1456074443980800070,NULL);
INSERT INTO "transfers" VALUES(5,419430400000000000,1456074443980800055,1767225621.0,'house','wallet',10000,'opening',NULL,NULL);
INSERT INTO "transfers" VALUES(6,419430400000000000,1456074443980800055,1767225621.0,'wallet','table',1000,'stake',NULL,'bet');
INSERT INTO "transfers" VALUES(7,419430400000000000,1456074443980800055,1767225622.0,'wallet','table',1000,'stake',NULL,'split');
INSERT INTO "transfers" VALUES(8,419430400000000000,1456074443980800056,1767225623.0,'wallet','table',500,'stake',NULL,'bet');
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
