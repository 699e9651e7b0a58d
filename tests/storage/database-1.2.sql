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
	gifts_received INTEGER NOT NULL, plays_privately BOOLEAN, reset_at DOUBLE DEFAULT '0' NOT NULL, daily_at DOUBLE DEFAULT '0' NOT NULL, language TEXT, played_at DOUBLE, 
	PRIMARY KEY (user_id, server_id), 
	CONSTRAINT no_debt CHECK (wallet >= 0 AND staked >= 0)
)
 WITHOUT ROWID

;
INSERT INTO "accounts" VALUES(11,29360128,'Alice',11900,1100,13000,1000,1,-1,0,0.0,0.0,-1,0,NULL,0.0,0.0,NULL,1767225600.0);
INSERT INTO "accounts" VALUES(12,29360128,'Bob',8850,2100,10950,1000,1,-1,0,0.0,0.0,-1,0,NULL,0.0,0.0,NULL,1767225600.0);
INSERT INTO "accounts" VALUES(13,29360128,'Carol',9750,250,10000,200,0,-1,0,0.0,0.0,-1,0,NULL,0.0,0.0,NULL,NULL);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0019');
CREATE TABLE awards (
	server_id INTEGER NOT NULL, 
	title TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	due DOUBLE, 
	is_decided BOOLEAN NOT NULL, last_transfer INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (server_id, title)
);
INSERT INTO "awards" VALUES(29360128,'week',2922,1767571200.0,0,0);
CREATE TABLE bans (
	user_id INTEGER NOT NULL, 
	server_id INTEGER NOT NULL, 
	until DOUBLE, 
	reason TEXT NOT NULL, 
	PRIMARY KEY (user_id, server_id)
);
INSERT INTO "bans" VALUES(15,29360128,NULL,'Spam');
CREATE TABLE breaks (
	user_id INTEGER NOT NULL, 
	until DOUBLE NOT NULL, 
	PRIMARY KEY (user_id)
);
INSERT INTO "breaks" VALUES(11,1769817600.0);
CREATE TABLE challenge_attempts (
	user_id INTEGER NOT NULL, 
	day INTEGER NOT NULL, 
	finished_day INTEGER NOT NULL, 
	streak INTEGER NOT NULL, 
	answers TEXT NOT NULL, finished_at DOUBLE DEFAULT '0' NOT NULL, 
	PRIMARY KEY (user_id)
);
INSERT INTO "challenge_attempts" VALUES(11,20454,20454,1,'["stand","stand","double","split","hit","hit","stand","hit","split","hit"]',1767225600.0);
CREATE TABLE challenge_scores (
	user_id INTEGER NOT NULL, 
	server_id INTEGER NOT NULL, 
	day INTEGER NOT NULL, 
	score INTEGER NOT NULL, 
	streak INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	shared_in INTEGER, paid BIGINT DEFAULT '0' NOT NULL, 
	PRIMARY KEY (user_id, server_id)
);
INSERT INTO "challenge_scores" VALUES(11,29360128,20454,10,1,'Alice',NULL,2000);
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
	accuracy DOUBLE, is_early BOOLEAN, 
	PRIMARY KEY (id)
);
INSERT INTO "entrants" VALUES('1152921504606846985:11',1152921504606846985,29360128,11,11000,0,11000,1,1000,0,NULL,NULL,0);
INSERT INTO "entrants" VALUES('1152921504606846985:12',1152921504606846985,29360128,12,10000,1000,10000,0,1000,0,NULL,NULL,0);
CREATE TABLE leavers (
	user_id INTEGER NOT NULL, 
	server_id INTEGER NOT NULL, 
	until DOUBLE NOT NULL, 
	chips INTEGER NOT NULL, 
	cooldowns TEXT NOT NULL, losses TEXT, is_erasing BOOLEAN, 
	PRIMARY KEY (user_id, server_id)
);
INSERT INTO "leavers" VALUES(14,29360128,1769817600.0,10000,'{"daily_day":20454,"daily_at":1767225600.0,"top_up_at":0.0,"gift_sent_at":0.0,"gifts_day":-1,"gifts_received":0}','[]',NULL);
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
INSERT INTO "log_entries" VALUES(1,29360128,5,1767225600.0,0.0,'settings',12,'Bob',NULL,'','{"before":"{\"format\":3,\"rules\":\"decks=6 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=75\",\"min_bet\":100,\"max_bet\":100000,\"turn_seconds\":45,\"hints\":true,\"reveal\":true,\"side_bet\":true,\"starting_chips\":10000,\"daily\":2000,\"challenge\":true,\"bonuses\":[],\"gift_cap\":10000,\"top_up\":null,\"timezone\":\"UTC\",\"currency\":\"chips\",\"language\":\"en-US\",\"style\":\"emoji\",\"channels\":[],\"private_by_default\":false,\"quiet_elsewhere\":false,\"log_channel\":null,\"required_role\":null,\"account_days\":0,\"member_days\":0,\"rewards\":{\"offers\":[],\"titles\":[],\"channel_id\":null},\"season\":1}","after":"{\"format\":3,\"rules\":\"decks=6 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=75\",\"min_bet\":100,\"max_bet\":100000,\"turn_seconds\":45,\"hints\":true,\"reveal\":true,\"side_bet\":true,\"starting_chips\":10000,\"daily\":2000,\"challenge\":true,\"bonuses\":[],\"gift_cap\":10000,\"top_up\":null,\"timezone\":\"UTC\",\"currency\":\"chips\",\"language\":\"en-US\",\"style\":\"emoji\",\"channels\":[],\"private_by_default\":false,\"quiet_elsewhere\":false,\"log_channel\":5,\"required_role\":null,\"account_days\":0,\"member_days\":0,\"rewards\":{\"offers\":[],\"titles\":[],\"channel_id\":null},\"season\":1}"}');
INSERT INTO "log_entries" VALUES(2,29360128,5,1767225600.0,0.0,'settings',12,'Bob',NULL,'','{"before":"{\"format\":3,\"rules\":\"decks=6 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=75\",\"min_bet\":100,\"max_bet\":100000,\"turn_seconds\":45,\"hints\":true,\"reveal\":true,\"side_bet\":true,\"starting_chips\":10000,\"daily\":2000,\"challenge\":true,\"bonuses\":[],\"gift_cap\":10000,\"top_up\":null,\"timezone\":\"UTC\",\"currency\":\"chips\",\"language\":\"en-US\",\"style\":\"emoji\",\"channels\":[],\"private_by_default\":false,\"quiet_elsewhere\":false,\"log_channel\":5,\"required_role\":null,\"account_days\":0,\"member_days\":0,\"rewards\":{\"offers\":[],\"titles\":[],\"channel_id\":null},\"season\":1}","after":"{\"format\":3,\"rules\":\"decks=6 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=75\",\"min_bet\":100,\"max_bet\":100000,\"turn_seconds\":45,\"hints\":true,\"reveal\":true,\"side_bet\":true,\"starting_chips\":10000,\"daily\":2000,\"challenge\":true,\"bonuses\":[],\"gift_cap\":10000,\"top_up\":null,\"timezone\":\"UTC\",\"currency\":\"chips\",\"language\":\"en-US\",\"style\":\"emoji\",\"channels\":[],\"private_by_default\":false,\"quiet_elsewhere\":false,\"log_channel\":5,\"required_role\":null,\"account_days\":0,\"member_days\":0,\"rewards\":{\"offers\":[{\"role_id\":20,\"price\":100,\"days\":0}],\"titles\":[[\"week\",21]],\"channel_id\":null},\"season\":1}"}');
INSERT INTO "log_entries" VALUES(3,29360128,5,1767225600.0,0.0,'purchase',11,'Alice',NULL,'','{"role":20,"amount":100}');
INSERT INTO "log_entries" VALUES(4,29360128,5,1767225600.0,0.0,'ban',12,'Bob',15,'Banned','{"when":null,"reason":"Spam"}');
INSERT INTO "log_entries" VALUES(5,29360128,5,1767225600.0,0.0,'tournament_started',13,'Carol',NULL,'','{"amount":0,"channel":1,"when":1767225600}');
INSERT INTO "log_entries" VALUES(6,29360128,5,1767225600.0,0.0,'settings',12,'Bob',NULL,'','{"before":"{\"format\":3,\"rules\":\"decks=6 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=75\",\"min_bet\":100,\"max_bet\":100000,\"turn_seconds\":45,\"hints\":true,\"reveal\":true,\"side_bet\":true,\"starting_chips\":10000,\"daily\":2000,\"challenge\":true,\"bonuses\":[],\"gift_cap\":10000,\"top_up\":null,\"timezone\":\"UTC\",\"currency\":\"chips\",\"language\":\"en-US\",\"style\":\"emoji\",\"channels\":[],\"private_by_default\":false,\"quiet_elsewhere\":false,\"log_channel\":5,\"required_role\":null,\"account_days\":0,\"member_days\":0,\"rewards\":{\"offers\":[{\"role_id\":20,\"price\":100,\"days\":0}],\"titles\":[[\"week\",21]],\"channel_id\":null},\"season\":1}","after":"{\"format\":3,\"rules\":\"decks=6 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=75\",\"min_bet\":100,\"max_bet\":100000,\"turn_seconds\":45,\"hints\":true,\"reveal\":false,\"side_bet\":true,\"starting_chips\":10000,\"daily\":2000,\"challenge\":false,\"bonuses\":[[30,500]],\"gift_cap\":10000,\"top_up\":null,\"timezone\":\"UTC\",\"currency\":\"chips\",\"language\":\"en-US\",\"style\":\"emoji\",\"channels\":[],\"private_by_default\":false,\"quiet_elsewhere\":false,\"log_channel\":5,\"required_role\":null,\"account_days\":0,\"member_days\":0,\"rewards\":{\"offers\":[{\"role_id\":20,\"price\":100,\"days\":0}],\"titles\":[[\"week\",21]],\"channel_id\":null},\"season\":1}"}');
INSERT INTO "log_entries" VALUES(7,29360128,5,1767225600.0,0.0,'tournament_booked',13,'Carol',NULL,'','{"amount":0,"channel":1,"when":1767312000}');
CREATE TABLE milestones (
	user_id INTEGER NOT NULL, 
	server_id INTEGER NOT NULL, 
	announced INTEGER NOT NULL, 
	reached TEXT NOT NULL, 
	PRIMARY KEY (user_id, server_id)
);
INSERT INTO "milestones" VALUES(11,29360128,0,'perfect_challenge');
CREATE TABLE notes (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "notes" VALUES('strategy 343','b01ccdd46805146c86390710a9aa7abd568c5d7c195fdd1cf6fa8079515d0e67 [-0.0033029224991929108,{"hard":[["5-8",["H","H","H","H","H","H","H","H","H","H"]],["9",["H","D","D","D","D","H","H","H","H","H"]],["10",["D","D","D","D","D","D","D","D","H","H"]],["11",["D","D","D","D","D","D","D","D","D","H"]],["12",["H","H","S","S","S","H","H","H","H","H"]],["13-14",["S","S","S","S","S","H","H","H","H","H"]],["15",["S","S","S","S","S","H","H","H","R","H"]],["16",["S","S","S","S","S","H","H","R","R","R"]],["17+",["S","S","S","S","S","S","S","S","S","S"]]],"soft":[["A,2",["H","H","H","D","D","H","H","H","H","H"]],["A,3",["H","H","H","D","D","H","H","H","H","H"]],["A,4",["H","H","D","D","D","H","H","H","H","H"]],["A,5",["H","H","D","D","D","H","H","H","H","H"]],["A,6",["H","D","D","D","D","H","H","H","H","H"]],["A,7",["S","Ds","Ds","Ds","Ds","S","S","H","H","H"]],["A,8",["S","S","S","S","S","S","S","S","S","S"]],["A,9",["S","S","S","S","S","S","S","S","S","S"]]],"pairs":[["2,2",["P","P","P","P","P","P","H","H","H","H"]],["3,3",["P","P","P","P","P","P","H","H","H","H"]],["4,4",["H","H","H","P","P","H","H","H","H","H"]],["5,5",["D","D","D","D","D","D","D","D","H","H"]],["6,6",["P","P","P","P","P","H","H","H","H","H"]],["7,7",["P","P","P","P","P","P","H","H","H","H"]],["8,8",["P","P","P","P","P","P","P","P","P","P"]],["9,9",["P","P","P","P","P","S","P","P","S","S"]],["10,10",["S","S","S","S","S","S","S","S","S","S"]],["A,A",["P","P","P","P","P","P","P","P","P","P"]]]}]');
INSERT INTO "notes" VALUES('identity','2179257 1798714978129251205 1798714978129251205');
CREATE TABLE practice (
	user_id INTEGER NOT NULL, 
	server_id INTEGER NOT NULL, 
	answered INTEGER NOT NULL, 
	records TEXT NOT NULL, 
	last_spot TEXT NOT NULL, 
	PRIMARY KEY (user_id, server_id)
);
INSERT INTO "practice" VALUES(11,29360128,1,'[[["pair",2,9],[2,0,"hit"]]]','["pair",2,9]');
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
INSERT INTO "receipts" VALUES(1152921504606846989);
INSERT INTO "receipts" VALUES(1152921504606847012);
INSERT INTO "receipts" VALUES(1152921504606847013);
INSERT INTO "receipts" VALUES(1152921504606847014);
INSERT INTO "receipts" VALUES(1152921504606847015);
INSERT INTO "receipts" VALUES(1152921504606847016);
INSERT INTO "receipts" VALUES(1152921504606847017);
INSERT INTO "receipts" VALUES(1152921504606847018);
CREATE TABLE reports (
	user_id INTEGER NOT NULL, 
	server_id INTEGER NOT NULL, 
	report TEXT NOT NULL, 
	skill INTEGER, 
	PRIMARY KEY (user_id, server_id)
);
INSERT INTO "reports" VALUES(12,29360128,'{"format":2,"through":1,"results":{"hands":1,"wins":0,"pushes":1,"naturals":0,"net":0},"expected":-0.33029224991929107,"variance":0.10909297035674743,"decisions":1,"mistakes":0,"given_away":0,"right_in_a_row":1,"most_right_in_a_row":1,"habits":[],"recent_hints":"0"}',NULL);
INSERT INTO "reports" VALUES(11,29360128,'{"format":2,"through":2,"results":{"hands":1,"wins":1,"pushes":0,"naturals":0,"net":1000},"expected":-3.3029224991929107,"variance":1006616.7542954216,"decisions":1,"mistakes":0,"given_away":0,"right_in_a_row":1,"most_right_in_a_row":1,"habits":[],"recent_hints":"0"}',NULL);
CREATE TABLE "role_grants" (
	user_id INTEGER NOT NULL, 
	server_id INTEGER NOT NULL, 
	role_id INTEGER NOT NULL, 
	stage TEXT NOT NULL, 
	due DOUBLE, 
	title TEXT, 
	price INTEGER NOT NULL, 
	days INTEGER NOT NULL, 
	failures INTEGER NOT NULL, 
	PRIMARY KEY (user_id, server_id, role_id)
);
INSERT INTO "role_grants" VALUES(11,29360128,20,'giving',1767225610.0,NULL,100,0,0);
CREATE TABLE rounds (
	id INTEGER NOT NULL, 
	shoe_id INTEGER NOT NULL, 
	start INTEGER NOT NULL, 
	cards TEXT NOT NULL, 
	dealer_cards TEXT NOT NULL, hands TEXT, dealt_to TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "rounds" VALUES(1152921504606846981,1152921504606846981,0,'8♥ 4♠ Q♥ 7♦ 7♠','4♠ 7♦ 7♠','["8♥ Q♥"]','10100');
INSERT INTO "rounds" VALUES(1152921504606846983,0,0,'10♠ 10♥ 10♦ 9♣','10♥ 9♣','["10♠ 10♦"]','1010');
INSERT INTO "rounds" VALUES(1152921504606846988,0,0,'10♠ 10♥ 10♦ 9♣','10♥ 9♣','["10♠ 10♦"]','1010');
INSERT INTO "rounds" VALUES(1152921504606847015,0,0,'10♠ 10♥ 9♦ 8♣','10♥ 8♣','["10♠ 9♦"]','1010');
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
	mistakes TEXT, side INTEGER DEFAULT '0' NOT NULL, side_net INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "seats" VALUES(1,1152921504606846981,29360128,2,12,1767225600.0,100,0,0,'[["8♥ Q♥",100,"push",0]]','decks=6 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=75','[[[[8,10],4,["hit","stand","double","surrender"],1],"stand",false]]',0,'[]',0,0);
INSERT INTO "seats" VALUES(2,1152921504606846983,29360128,1,11,1767225600.0,1000,0,1000,'[["10♠ 10♦",1000,"win",1000]]','decks=6 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=75','[[[[10,10],10,["hit","stand","double","split","surrender"],1],"stand",false]]',0,'[]',0,0);
INSERT INTO "seats" VALUES(3,1152921504606847015,29360128,3,12,1767225600.0,1000,0,950,'[["10♠ 9♦",1000,"win",1000]]','decks=6 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=75','[[[[9,10],10,["hit","stand","double","surrender"],1],"stand",false]]',0,NULL,50,-50);
CREATE TABLE servers (
	server_id INTEGER NOT NULL, 
	house TEXT NOT NULL, 
	PRIMARY KEY (server_id)
);
INSERT INTO "servers" VALUES(29360128,'{"format":3,"rules":"decks=6 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=75","min_bet":100,"max_bet":100000,"turn_seconds":45,"hints":true,"reveal":false,"side_bet":true,"starting_chips":10000,"daily":2000,"challenge":false,"bonuses":[[30,500]],"gift_cap":10000,"top_up":null,"timezone":"UTC","currency":"chips","language":"en-US","style":"emoji","channels":[],"private_by_default":false,"quiet_elsewhere":false,"log_channel":5,"required_role":null,"account_days":0,"member_days":0,"rewards":{"offers":[{"role_id":20,"price":100,"days":0}],"titles":[["week",21]],"channel_id":null},"season":1}');
CREATE TABLE shoes (
	id INTEGER NOT NULL, 
	server_id INTEGER NOT NULL, 
	hash TEXT NOT NULL, 
	seed TEXT NOT NULL, 
	decks INTEGER NOT NULL, 
	sealed_ahead BOOLEAN NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "shoes" VALUES(1152921504606846981,29360128,'42e6ba1d63cd370e33d9ca73f70a64875e721091574dcd3767285d34aa92012e','f5b165224a58b791df6af1d8303e61cdc4bb86c3d1c427103c344c4189eb2f1e',6,0);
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
INSERT INTO "standings" VALUES(29360128,11,1,1000,1000,1,NULL,1,NULL);
INSERT INTO "standings" VALUES(29360128,11,1002922,1000,1000,NULL,NULL,1,NULL);
INSERT INTO "standings" VALUES(29360128,11,2020454,1000,1000,NULL,NULL,1,NULL);
INSERT INTO "standings" VALUES(29360128,12,1,950,950,1,NULL,2,NULL);
INSERT INTO "standings" VALUES(29360128,12,1002922,950,950,NULL,NULL,2,NULL);
INSERT INTO "standings" VALUES(29360128,12,2020454,950,950,NULL,NULL,2,NULL);
CREATE TABLE tables (
	id TEXT NOT NULL, 
	server_id INTEGER NOT NULL, 
	channel_id INTEGER NOT NULL, 
	owner_id INTEGER NOT NULL, 
	staked INTEGER NOT NULL, 
	deadline DOUBLE, 
	snapshot TEXT NOT NULL, idle_since DOUBLE, 
	PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES('29360128:2:0',29360128,2,0,0,1767225610.0,'{"format":3,"round":null,"last_round":{"id":1152921504606846981,"opened_at":1767225600.0,"deadline":1767225620.0,"version":201676802,"is_visible":false,"turn_seconds":45,"insurance_seconds":20,"seal":"42e6ba1d63cd370e33d9ca73f70a64875e721091574dcd3767285d34aa92012e","cards_left":307,"new_shoe":true,"ran_dry":false,"cancelled":null,"previous":null,"game":{"phase":"over","rules":"decks=6 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=75","dealer":"dGg","seats":[{"id":12,"name":"Bob","computer":false,"wagers":[["uy",100,false]],"bet":100,"turn":1,"insurance":null,"side":0,"side_hand":null,"deadline":1767225645.0,"revision":201676802,"timed_out":false,"hinted":false,"decisions":[[[[8,10],4,["hit","stand","double","surrender"],1],"stand",false]],"sitting":[1767225600.0,100,1,0,0,201676802,true,true,false,0],"balance":10000,"milestones":[],"daily_is_ready":true,"top_up_due":null}]},"draws":""},"waiting":[],"shoe":null,"next_seed":"","sittings":[[12,[1767225600.0,100,1,0,0,201676802,true,true,false,0]]],"last_version":201676802,"last_shoe_id":1152921504606846981,"sealed_at":1767225600.0,"played_at":1767225600.0,"message_id":null,"round_id":null,"wants_new_message":false,"left_shared_table":false,"unshown":[[null,null,1767225610.0,0]],"replaced_id":null}',NULL);
INSERT INTO "tables" VALUES('29360128:1:0',29360128,1,0,0,1767225610.0,'{"format":3,"round":null,"last_round":{"id":1152921504606846983,"opened_at":1767225600.0,"deadline":1767225620.0,"version":201676802,"is_visible":false,"turn_seconds":45,"insurance_seconds":20,"seal":"","cards_left":0,"new_shoe":false,"ran_dry":false,"cancelled":null,"previous":null,"game":{"phase":"over","rules":"decks=6 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=75","dealer":"wV","seats":[{"id":11,"name":"Alice","computer":false,"wagers":[["jJ",1000,false]],"bet":1000,"turn":1,"insurance":null,"side":0,"side_hand":null,"deadline":1767225645.0,"revision":201676802,"timed_out":false,"hinted":false,"decisions":[[[[10,10],10,["hit","stand","double","split","surrender"],1],"stand",false]],"sitting":[1767225600.0,1000,1,1000,1,201676802,true,true,false,0],"balance":11000,"milestones":[],"daily_is_ready":true,"top_up_due":null}]},"draws":""},"waiting":[],"shoe":{"id":0,"decks":8,"seed":"","sealed_ahead":false,"order":"jwJV","position":4,"round_start":0,"riffles":0,"is_abandoned":false},"next_seed":"","sittings":[[11,[1767225600.0,1000,1,1000,1,201676802,true,true,false,0]]],"last_version":201676802,"last_shoe_id":null,"sealed_at":0.0,"played_at":1767225600.0,"message_id":null,"round_id":null,"wants_new_message":false,"left_shared_table":false,"unshown":[[null,null,1767225610.0,0]],"replaced_id":null}',NULL);
INSERT INTO "tables" VALUES('29360128:1152921504606846985:11:t',29360128,1152921504606846985,11,0,1767225610.0,'{"format":3,"round":null,"last_round":{"id":1152921504606846988,"opened_at":1767225600.0,"deadline":1767226200.0,"version":201676802,"is_visible":false,"turn_seconds":600,"insurance_seconds":600,"seal":"","cards_left":0,"new_shoe":false,"ran_dry":false,"cancelled":null,"previous":null,"game":{"phase":"over","rules":"decks=6 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=0","dealer":"wV","seats":[{"id":11,"name":"Alice","computer":false,"wagers":[["jJ",1000,false]],"bet":1000,"turn":1,"insurance":null,"side":0,"side_hand":null,"deadline":1767226200.0,"revision":201676802,"timed_out":false,"hinted":false,"decisions":[[[[10,10],10,["hit","stand","double","split","surrender"],1],"stand",false]],"sitting":[1767225600.0,1000,1,1000,1,201676802,false,false,false,0],"balance":11000,"milestones":[],"daily_is_ready":false,"top_up_due":null}]},"draws":""},"waiting":[],"shoe":{"id":0,"decks":8,"seed":"","sealed_ahead":false,"order":"jwJV","position":4,"round_start":0,"riffles":0,"is_abandoned":false},"next_seed":"","sittings":[[11,[1767225600.0,1000,1,1000,1,201676802,false,false,false,0]]],"last_version":201676802,"last_shoe_id":null,"sealed_at":0.0,"played_at":1767225600.0,"message_id":null,"round_id":null,"wants_new_message":false,"left_shared_table":false,"unshown":[[null,null,1767225610.0,0]],"replaced_id":null}',NULL);
INSERT INTO "tables" VALUES('29360128:1152921504606846985:12:t',29360128,1152921504606846985,12,1000,1767226200.0,'{"format":3,"round":{"id":1152921504606847014,"opened_at":1767225600,"deadline":1767226200,"version":201676801,"is_visible":false,"turn_seconds":600,"insurance_seconds":600,"seal":"","cards_left":0,"new_shoe":false,"ran_dry":false,"cancelled":null,"previous":null,"game":{"phase":"playing","rules":"decks=6 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=0","dealer":"wV","seats":[{"id":12,"name":"Bob","computer":false,"wagers":[["jJ",1000,false]],"bet":1000,"turn":0,"insurance":null,"side":0,"side_hand":null,"deadline":1767226200,"revision":0,"timed_out":false,"hinted":false,"decisions":[],"sitting":[1767225600,1000,0,0,0,0,false,false,false,0],"balance":null,"milestones":[],"daily_is_ready":false,"top_up_due":null}]},"draws":""},"last_round":null,"waiting":[],"shoe":{"id":0,"decks":8,"seed":"","sealed_ahead":false,"order":"jwJV","position":4,"round_start":0,"riffles":0,"is_abandoned":false},"next_seed":"","sittings":[[12,[1767225600,1000,0,0,0,0,false,false,false,0]]],"last_version":0,"last_shoe_id":null,"sealed_at":0.0,"played_at":1767225600.0,"message_id":null,"round_id":null,"wants_new_message":false,"left_shared_table":false,"unshown":[],"replaced_id":null}',NULL);
INSERT INTO "tables" VALUES('29360128:3:0',29360128,3,0,1350,1767225610.0,'{"format":3,"round":{"id":1152921504606847017,"opened_at":1767225600.0,"deadline":1767225620.0,"version":201676805,"is_visible":false,"turn_seconds":45,"insurance_seconds":20,"seal":"","cards_left":1,"new_shoe":false,"ran_dry":false,"cancelled":null,"previous":null,"game":{"phase":"playing","rules":"decks=6 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=75","dealer":"tj","seats":[{"id":12,"name":"Bob","computer":false,"wagers":[["wo",1000,false]],"bet":1000,"turn":0,"insurance":null,"side":100,"side_hand":"flush","deadline":1767225645.0,"revision":0,"timed_out":false,"hinted":false,"decisions":[],"sitting":[1767225600.0,1000,1,950,1,201676802,true,false,false,100],"balance":null,"milestones":[],"daily_is_ready":false,"top_up_due":null}]},"draws":""},"last_round":null,"waiting":[[1152921504606847018,13,"Carol",200,1767225600,false,false,true,50]],"shoe":{"id":0,"decks":8,"seed":"","sealed_ahead":false,"order":"wtojU","position":4,"round_start":0,"riffles":0,"is_abandoned":false},"next_seed":"","sittings":[[12,[1767225600.0,1000,1,950,1,201676802,true,false,false,100]]],"last_version":201676802,"last_shoe_id":null,"sealed_at":0.0,"played_at":1767225600.0,"message_id":null,"round_id":null,"wants_new_message":false,"left_shared_table":false,"unshown":[[{"id":1152921504606847015,"opened_at":1767225600.0,"deadline":1767225620.0,"version":201676802,"is_visible":false,"turn_seconds":45,"insurance_seconds":20,"seal":"","cards_left":0,"new_shoe":false,"ran_dry":false,"cancelled":null,"previous":null,"game":{"phase":"over","rules":"decks=6 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=75","dealer":"wU","seats":[{"id":12,"name":"Bob","computer":false,"wagers":[["jI",1000,false]],"bet":1000,"turn":1,"insurance":null,"side":50,"side_hand":null,"deadline":1767225645.0,"revision":201676802,"timed_out":false,"hinted":false,"decisions":[[[[9,10],10,["hit","stand","double","surrender"],1],"stand",false]],"sitting":[1767225600.0,1000,1,950,1,201676802,true,false,false,50],"balance":10950,"milestones":[],"daily_is_ready":true,"top_up_due":null}]},"draws":""},null,1767225610.0,0]],"replaced_id":null}',NULL);
CREATE TABLE tips (
	user_id INTEGER NOT NULL, 
	are_off BOOLEAN NOT NULL, 
	PRIMARY KEY (user_id)
);
INSERT INTO "tips" VALUES(11,1);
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
INSERT INTO "tournament_hands" VALUES(1152921504606846988,1152921504606846985,29360128,11,1000,1000,1767225600.0,'[["10♠ 10♦",1000,"win",1000]]','[[[[10,10],10,["hit","stand","double","split","surrender"],1],"stand",false]]');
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
	due DOUBLE, ping_id INTEGER, is_pinged BOOLEAN, calling_at DOUBLE, 
	PRIMARY KEY (id)
);
INSERT INTO "tournaments" VALUES(1152921504606846985,29360128,1,1200,5,1000,0,0,0,2,0,5,0,'','decks=6 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=75','playing',1767225600.0,1767225600.0,1767226800.0,1767225600.0,0,0,0,1,NULL,NULL,1767225605.0,NULL,0,NULL);
INSERT INTO "tournaments" VALUES(1152921504606847013,29360128,1,1200,20,100,0,7,0,0,0,1,0,'Friday Cup','decks=6 soft17=stand payout=3:2 double=any das=on max_hands=4 resplit_aces=off surrender=late penetration=75','scheduled',1767312000.0,1767312000.0,0.0,1767225600.0,0,0,0,1,NULL,NULL,1767225615.0,31,0,NULL);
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
INSERT INTO "transfers" VALUES(1,29360128,11,1767225600.0,'house','wallet',10000,'opening',NULL,NULL,NULL);
INSERT INTO "transfers" VALUES(2,29360128,11,1767225600.0,'wallet','table',100,'purchase-hold',NULL,'20',NULL);
INSERT INTO "transfers" VALUES(3,29360128,0,1767225600.0,'house','wallet',10000,'opening',NULL,NULL,NULL);
INSERT INTO "transfers" VALUES(4,29360128,0,1767225600.0,'house','wallet',2000,'daily',NULL,NULL,NULL);
INSERT INTO "transfers" VALUES(5,29360128,0,1767225600.0,'wallet','house',12000,'closing',NULL,NULL,NULL);
INSERT INTO "transfers" VALUES(6,29360128,12,1767225600.0,'house','wallet',10000,'opening',NULL,NULL,NULL);
INSERT INTO "transfers" VALUES(7,29360128,12,1767225600.0,'wallet','table',100,'stake',NULL,'bet',NULL);
INSERT INTO "transfers" VALUES(8,29360128,12,1767225600.0,'table','wallet',100,'return',1152921504606846981,NULL,NULL);
INSERT INTO "transfers" VALUES(9,29360128,11,1767225600.0,'wallet','table',1000,'stake',NULL,'bet',NULL);
INSERT INTO "transfers" VALUES(10,29360128,11,1767225600.0,'table','wallet',1000,'return',1152921504606846983,NULL,NULL);
INSERT INTO "transfers" VALUES(11,29360128,11,1767225600.0,'house','wallet',1000,'win',1152921504606846983,NULL,NULL);
INSERT INTO "transfers" VALUES(12,29360128,11,1767225600.0,'wallet','table',1000,'entry',1152921504606846985,NULL,NULL);
INSERT INTO "transfers" VALUES(13,29360128,12,1767225600.0,'wallet','table',1000,'entry',1152921504606846985,NULL,NULL);
INSERT INTO "transfers" VALUES(14,29360128,11,1767225600.0,'house','wallet',2000,'challenge',NULL,NULL,NULL);
INSERT INTO "transfers" VALUES(15,29360128,12,1767225600.0,'wallet','table',1050,'stake',NULL,'bet',NULL);
INSERT INTO "transfers" VALUES(16,29360128,12,1767225600.0,'table','wallet',1050,'return',1152921504606847015,NULL,NULL);
INSERT INTO "transfers" VALUES(17,29360128,12,1767225600.0,'house','wallet',950,'win',1152921504606847015,NULL,NULL);
INSERT INTO "transfers" VALUES(18,29360128,12,1767225600.0,'wallet','table',1100,'stake',NULL,'bet',NULL);
INSERT INTO "transfers" VALUES(19,29360128,13,1767225600.0,'house','wallet',10000,'opening',NULL,NULL,NULL);
INSERT INTO "transfers" VALUES(20,29360128,13,1767225600.0,'wallet','table',250,'stake',NULL,'bet',NULL);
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
CREATE INDEX awards_by_due ON awards (due);
CREATE INDEX challenge_scores_by_day ON challenge_scores (server_id, day, score);
CREATE INDEX tables_by_idleness ON tables (idle_since) WHERE idle_since IS NOT NULL;
CREATE INDEX role_grants_by_title ON role_grants (server_id, title);
CREATE INDEX role_grants_by_due ON role_grants (due);
CREATE INDEX players_by_worth ON accounts (server_id, worth, user_id, played_at) WHERE played_at IS NOT NULL;
CREATE INDEX seats_by_server ON seats (server_id, id);
COMMIT;
