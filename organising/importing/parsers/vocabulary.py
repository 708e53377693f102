"""What people call our columns and values, in the languages that docs/reference/files.md lists.

Case, accents, spaces and punctuation do not count.
"""

_NUMBER = "number, no, n, nr, num, numero, nummer, 编号, 号码, номер, numer, 番号, 번호, 編號, 號碼"
_START_NUMBER = (
    "start number, start no, start nr, player number, player no, player nr, player id, dossard, "
    "numero de joueur, numero joueur, n joueur, n de joueur, dorsal, numero de jugador, "
    "startnummer, spielernummer, spieler nr, spelernummer, spelersnummer, numero giocatore, "
    "选手编号, 选手号, 参赛号, 参赛编号, стартовый номер, nr startowy, numer startowy, "
    "選手番号, 選手編號"
)
_PLAYER = (
    "player, players, participant, participants, joueur, joueurs, joueuse, jugador, jugadores, "
    "participante, spieler, spielerin, teilnehmer, speler, spelers, deelnemer, giocatore, "
    "giocatori, partecipante, 选手, 玩家, 队员, 選手, игрок, участник, gracz, zawodnik, "
    "uczestnik, spiller, deltager, spelare, deltagare, jogador, プレイヤー, 参加者, 선수, 참가자"
)
_FULL_NAME = (
    "full name, names, player name, players name, participant name, name and surname, "
    "first and last name, nom complet, nom du joueur, nom et prenom, prenom et nom, nom prenom, "
    "prenom nom, nombre completo, nombre y apellidos, nombre y apellido, nombre del jugador, "
    "spielername, vollstandiger name, vor und nachname, name vorname, volledige naam, naam speler, "
    "spelersnaam, nome completo, nome e cognome, cognome e nome, nome giocatore, 姓名, 选手姓名, "
    "選手姓名, 名字, фио, фамилия имя, фамилия и имя, имя и фамилия, imię i nazwisko, "
    "nazwisko i imię, fulde navn, 氏名, 選手名, 名前, 성명"
)
WHOLE_NAME = _FULL_NAME
# Beside a column of first names these mean the last name, and the other way round.
PART_OR_WHOLE = "name, nom, naam, nombre, nome, navn, namn, 이름"
SCORE = (
    "score, scores, minipoints, mini points, mp, total score, minipuntos, puntuacion, "
    "spielpunkte, minipunkte, minipunten, punteggio, 比赛分, 小分, 得分, игровые очки, wynik, "
    "pontuacao, 得点, 点数, スコア, 점수, 比賽分"
)
POINTS = (
    "points, pts, point, puntos, punkte, punten, punti, 分数, 积分, очки, punkty, "
    "poang, pontos, 分數, 積分"
)
RESULT = "total, sum, result, ergebnis, resultat, resultado, risultato, uitslag, результат"
_EMA_NUMBER = ", ".join(
    f"ema {word}, {word} ema"
    for word in (
        "id", "no", "n", "nr", "num", "number", "numero", "nummer", "code", "licence", "license",
        "licencia", "lizenz", "tessera", "编号", "号", "号码", "会员号",
    )
)  # fmt: skip

SESSION = (
    "session, seance, sesion, sitzung, sessie, sessione, round, tour, manche, ronda, runde, ronde, "
    "turno, hanchan, durchgang, 节, 轮, 輪, 局, 场, 場, 回, тур, раунд, сессия, runda, sesja, "
    "omgang, rond, rodada, sessao, ラウンド, 라운드, 회전"
)
TABLE = (
    "table, mesa, tisch, tafel, tavolo, board, brett, 桌, 卓, стол, stół, stolik, "
    "bord, テーブル, 테이블"
)
PENALTY = (
    "penalty, penalties, penalty points, pen, deduction, penalite, penalites, penalizacion, "
    "sancion, strafe, strafen, strafpunkte, abzug, straf, strafpunten, penalita, 罚分, 罰分, 扣分, "
    "штраф, kara, kary, straff, penalidade, ペナルティ, 벌점"
)
ORDINALS = (
    "first, premier, premiere, primer, primera, primero, erste, erster, eerste, primo, prima, 一",
    "second, deuxieme, seconde, segundo, segunda, zweite, zweiter, tweede, secondo, seconda, 二",
    "third, troisieme, tercer, tercera, dritte, dritter, derde, terzo, terza, 三",
    "fourth, quatrieme, cuarto, cuarta, vierte, vierter, vierde, quarto, quarta, 四",
    "fifth, cinquieme, quinto, quinta, funfte, vijfde, 五",
    "sixth, sixieme, sexto, sexta, sechste, zesde, sesto, sesta, 六",
    "seventh, septieme, septima, siebte, zevende, settimo, 七",
    "eighth, huitieme, octava, achte, achtste, ottavo, 八",
)

# For each column, the words for it from the surest to the least sure. The surest include the
# labels of our own pages, which people copy.
HEADERS: dict[str, tuple[str, ...]] = {
    "number": (_START_NUMBER, _NUMBER, "id, 序号", _PLAYER),
    "name": (
        _FULL_NAME + ", whole name, fullständigt namn, полное имя, 全名",
        PART_OR_WHOLE,
        _PLAYER,
    ),
    "first_name": (
        "first names, first, given name, given names, forename, name first, players first name, "
        "prenom, prenoms, nombre de pila, vorname, voornaam, roepnaam, 名, имя, imię, fornavn, "
        "fornamn, primeiro nome, nome proprio, 이름 성 제외",
    ),
    "middle_name": (
        "middle names, middle, second first name, deuxieme prenom, segundo nombre, "
        "zweiter vorname, tweede voornaam, secondo nome, patronymic, отчество, drugie imię, "
        "mellemnavn, mellannamn, второе имя или отчество, 중간 이름, 中间名",
    ),
    "last_name": (
        "last, surname, family name, name last, players last name, nom de famille, apellido, "
        "apellidos, nachname, familienname, achternaam, familienaam, cognome, 姓, 姓氏, "
        "primer apellido, apellido 1, 1er apellido, apellido paterno, first surname, zuname, "
        "фамилия, nazwisko, efternavn, efternamn, sobrenome, apelido, 苗字, 성",
    ),
    "second_last_name": (
        "second surname, segundo apellido, apellido 2, 2o apellido, apellido materno, "
        "zweiter nachname, second nom de famille, secondo cognome, tweede achternaam, "
        "andra efternamn, вторая фамилия, 두 번째 성, 第二姓氏",
    ),
    "particle": (
        "tussenvoegsel, tussenvoegsels, voorvoegsel, tussenv, tv, infix, namenszusatz, "
        "prefix of the last name, particula del apellido, particule du nom, prefisso del cognome, "
        "prefix till efternamnet, приставка к фамилии, 성의 접두어, 姓氏前缀",
    ),
    "country": (
        "country code, pays, pais, land, paese, nazione, 国家, 国家地区, 國家, страна, "
        "kraj, 国, 국가",
        "nationality, nation, nat, nationalite, nacionalidad, nationalitat, nationaliteit, "
        "nazionalita, 国籍, 國籍, гражданство, narodowość, nationalitet, nacionalidade, 국적",
    ),
    "team": (
        "team name, name team, equipe, nom equipe, nom de l equipe, nom d equipe, equipo, "
        "nombre del equipo, mannschaft, ploeg, teamnaam, squadra, 队伍, 队名, 团队, 战队, 代表队, "
        "команда, drużyna, zespół, hold, lag, equipa, チーム, チーム名, 팀, 隊伍, 隊名, 團隊",
    ),
    "club": (
        "club name, association, asociacion, verein, klub, vereniging, circolo, associazione, "
        "俱乐部, 俱樂部, клуб, klubb, forening, clube, クラブ, 所属, 클럽, 소속",
    ),
    # Not "tag", which is German for day.
    "tags": (
        "prize tags, etiquettes, etiquetas, schlagworte, etichette, 标签, 標籤, タグ, merkmale, "
        "labels, etiketter, метки, 태그",
    ),
    "ema_id": (
        _EMA_NUMBER
        + ", numero de ema, n de licence ema, numero de licence ema, номер ema, ema 번호",
        "ema",
    ),
    "status": ("statut, estado, stato, 状态, 狀態, статус, 状態, 상태",),
    "session": (
        "session number, session no, seance, sesion, sitzung, sessie, sessione, 场次, 节",
        "round, round number, round no, tour, manche, ronda, runde, ronde, turno, 轮次, "
        "輪次, 場次, "
        "回戦, " + SESSION,
    ),
    "table": (
        "table number, table no, table nr, n table, n de table, numero de table, mesa, tisch, "
        "tischnummer, tisch nr, tafel, tafelnummer, tavolo, 桌, 桌号, 桌次, 桌號, " + TABLE,
    ),
    "seat": (
        "wind, starting wind, seat wind, vent, siege, asiento, viento, sitz, sitzplatz, stoel, "
        "posto, vento, 座位, 风位, 方位, 風位, ветер, wiatr, vind, 席, 風, 자리, zitplaats",
        "position, place, platz, plaats, pos, место, miejsce, plads, plats, lugar",
    ),
    "player": (_PLAYER, _START_NUMBER, _FULL_NAME + ", " + PART_OR_WHOLE, _NUMBER),
    "for_player": (
        "for, substitute for, stands in for, replaces, remplace, sustituye a, ersatz fur, "
        "sostituisce, valt in voor, ersätter, кого заменяет, 대신하는 선수, 所替选手",
    ),
    "wind_rounds": (
        "wind round, number of wind rounds, tours de vent, rondas de viento, windrunden, "
        "windronden, windrondes, giri di vento, vindrunder, vindrundor, 圈数, 圈數, vindronder, "
        "장 수",
    ),
    "hand": ("hand number, hand no, main, mano, spiel, spel, 盘, 盘数, 盘次", "game, partie"),
    "deal": ("deal number, deal no, donne, mano, spiel, spel, smazzata", "hand, game"),
    "value": (
        "hand value, valeur, valor, wert, waarde, valore, 番, 番数, värde, стоимость, 화료점",
        "hand points, hand score, fan, score, " + POINTS,
    ),
    "winner": (
        "won by, gagnant, gagnante, vainqueur, ganador, gewinner, sieger, winnaar, vincitore, "
        "和牌者, 和牌, 胡牌, 赢家, vinnare, победитель, 화료자",
    ),
    "discarder": (
        "discarded by, discard, donneur, defausseur, descartador, abwerfer, weggever, scartante, "
        "点炮者, 点炮, 放铳, descarta, weggooier, kastare, набросивший, 방총자, 点和者",
        "loser, looser, from, perdant, perdedor, verlierer, verliezer, perdente",
    ),
    "flowers": ("fleurs, flores, blumen, bloemen, fiori, 花, 花牌, blommor, цветы, 꽃패",),
    "chicken": (
        "chicken hand, 无番和, mano de pollo, main sans valeur, mano del pollo, kippenhand, "
        "kycklinghand, цыплячья рука, 무번화",
    ),
    "points": (POINTS, SCORE, "total, sum, result, amount, montant"),
    "penalty": (PENALTY + ", 벌칙, 处罚",),
    "table_points": (
        "tp, points de table, points table, puntos de mesa, tischpunkte, tafelpunten, "
        "punti tavolo, 标准分, bordspoäng, турнирные очки, 승점",
    ),
    "offence": (
        "offense, infraction, faute, infraccion, falta, verstoss, overtreding, infrazione, 犯规, "
        "förseelse, нарушение, 반칙",
        "foul, penalty, penalite, strafe",
    ),
    "victim": (
        "victime, victima, geschadigter, benadeelde, vittima, perjudicado, joueur lese, "
        "danneggiato, drabbad, пострадавший, 피해자, 受损方",
    ),
    "minutes": ("min, minutes late, minutos, minuten, minuti, 分钟, minuter, минуты, 분",),
    "note": (
        "notes, nota, notas, notiz, notitie, 备注, anteckning, примечание, 메모",
        "reason, comment, comments, remark, remarks, remarque, commentaire, bemerkung, opmerking, "
        "motif, raison, motivo, grund, reden, 原因, причина, powód, why, description",
    ),
}

# Headers of a seating with one row a table take a number: "Player 1" to "Player 4".
NUMBERED_SEAT = _PLAYER + ", p, seat, siege, place, asiento, platz, stoel, posto, 座位"

# A seat by its wind. O is missing, being West in French and East in German.
SEATS = {
    "E": "east, est, este, ost, osten, oost, 东, 東, 东家, 東家, øst, ø, leste, восток, "
    "в, wschód, 동",
    "S": "south, sud, sur, suden, zuid, z, 南, 南家, syd, sul, юг, ю, południe, 남",
    "W": "west, ouest, oeste, westen, ovest, 西, 西家, vest, väst, v, запад, з, зп, zachód, 서",
    "N": "north, nord, norte, norden, noord, 北, 北家, norr, север, с, północ, 북",
}
BYE = (
    "bye, exempt, descansa, freilos, vrij, riposo, 轮空, spielfrei, pauza, "
    "descanso, frirond, пропуск, 부전"
)

SHEETS = {
    "players": _PLAYER + ", registration, registrations, entries, inscriptions, inscrits, "
    "inscripciones, inscritos, participantes, anmeldungen, deelnemers, inschrijvingen, "
    "iscrizioni, iscritti, partecipanti, 报名, 报名表, 名单, 选手名单",
    "seating": "schedule, seats, placement, sitzplan, indeling, 座位表",
    "totals": "results, scores, resultats, resultados, ergebnisse, uitslagen, risultati, 成绩",
}

STATUSES = {
    "substitute": "sub, substitutes, subs, reserve, reserves, remplacant, remplacants, suplente, "
    "suplentes, sustituto, reserva, reservas, ersatz, ersatzspieler, invaller, invallers, riserva, "
    "riserve, sostituto, 替补, 替補, запасной, запасные, rezerwowy, reserv, 補欠, 후보, "
    "대체 선수",
    "withdrawn": "cancelled, canceled, cancellations, dropped, dropped out, withdrew, no show, "
    "refunded, retire, forfait, annule, desiste, desistement, desistements, abandon, retirado, "
    "retirada, baja, bajas, cancelado, cancelada, zuruckgezogen, abgemeldet, abgesagt, absagen, "
    "storniert, teruggetrokken, afgemeld, afmeldingen, geannuleerd, ritirato, ritirata, annullato, "
    "退赛, 退賽, 取消, снялся, отказ, wycofany, rezygnacja, afmeldt, avanmald, "
    "キャンセル, 棄権, 취소, снят, 기권, 已退赛",
    "waiting": "waiting list, wait list, waitlisted, on waiting list, reserve list, "
    "liste d attente, "
    "sur liste d attente, lista de espera, en espera, warteliste, nachrucker, wachtlijst, "
    "reservelijst, lista d attesa, lista di attesa, 候补, 候補, лист ожидания, lista rezerwowa, "
    "venteliste, vantelista, reservlista, キャンセル待ち, 대기, 대기자 명단, 候补名单",
    # Only these bring back a player who has withdrawn.
    "active": "playing, player, actif, activo, activa, aktiv, actief, attivo, attiva, "
    "en juego, en lice, in gara, spelar, играет, 출전, 参赛",
    "": "ok, registered, confirmed, accepted, completed, paid, unpaid, not paid, pending, inscrit, "
    "confirme, valide, paye, inscrito, inscrita, confirmado, confirmada, pagado, angemeldet, "
    "bestatigt, bezahlt, offen, ingeschreven, bevestigd, betaald, iscritto, iscritta, confermato, "
    "pagato, 已报名, 已确认, 已缴费",
}
YES = (
    "yes, y, true, 1, x, oui, vrai, si, verdadero, ja, j, wahr, waar, vero, 是, да, "
    "tak, sim, はい, 예"
)
NO = "no, n, false, 0, non, faux, falso, nein, falsch, nee, onwaar, 否, нет, nie, nej, nao, いいえ"
NOTHING = "none, null, aucun, ninguno, keine, keiner, geen, nessuno, 无"
WITHOUT = (
    "no, not, none, without, sans, pas, aucun, aucune, non, sin, ninguno, ninguna, ningun, kein, "
    "keine, keins, keines, nein, ohne, geen, nee, zonder, senza, nessun, nessuna, нет, без, brak, "
    "bez, ingen, intet, uden, inget, utan, sem, nenhum, nenhuma"
)
ALONE = (
    "individual, individually, independent, solo, single, tbd, tba, na, nil, individuel, "
    "individuelle, libre, independiente, einzel, einzelspieler, vereinslos, individueel, nvt, "
    "individuale, 无, 無, 没有, 沒有, 个人, 個人, なし, 없음, лично"
)
SELF_DRAWN = (
    "self, self drawn, self draw, self pick, zimo, tsumo, mur, muro, mauer, muur, 自摸, "
    "selbst gezogen, de muralla, tire soi meme, dal muro, zelf getrokken, självdragen, "
    "со стены, 쯔모"
)
DRAW = (
    "draw, drawn, wall game, nulle, empate, unentschieden, remise, patta, 荒庄, 流局, "
    "nula, oavgjort, ничья, 유국, 무승부, 平局"
)
SUM_ROW = (
    "total, totals, subtotal, sum, check, checksum, control, balance, totaux, somme, controle, "
    "suma, summe, gesamt, insgesamt, anzahl, kontrolle, prufsumme, totaal, som, aantal, totale, "
    "somma, controllo, 合计, 总计, 合計, 總計, итого, всего, сумма, razem, i alt, summa, "
    "totalt, 합계"
)
# Found in the title of a list, and hardly in a person's name.
TITLE = (
    "tournament, championship, league, cup, open, evening, club night, game night, pub, list, "
    "mahjong, sixty six, turnier, meisterschaft, pokal, abend, spieleabend, liste, tournoi, "
    "championnat, soiree, torneo, campeonato, campionato, serata, lista, toernooi, "
    "kampioenschap, avond, lijst, turnering, masterskap, турнир, чемпионат, список, 대회, 명단"
)
# What may stand before the number of a session or table. Not any word: table B1 is not table 1.
COUNTED = ", ".join(["s, r, t, 第, session, table", *HEADERS["session"], *HEADERS["table"]])

CAPTAIN = "captain, capitaine, capitan, kapitan, teamcaptain, aanvoerder, capitano, 队长, капитан"
MEMBER = "member, membre, miembro, mitglied, lid, membro, teammate, p, j"
# Words of a longer header that change nothing about its meaning.
FILLER = (
    _PLAYER + ", what, which, is, are, your, you, the, of, s, a, please, enter, if, any, optional, "
    "required, full, attendee, registrant, quel, quelle, est, votre, ton, de, du, d, l, la, le, "
    "cual, es, tu, su, del, wie, ist, dein, deine, ihr, ihre, des, der, wat, je, uw, jouw, van, "
    "het, qual, il, tuo, tua, di, della, 您, 的, 你, 请, 填, 写, ваше, ваша, twoje, dit, ditt, "
    "игрока, участника, zawodnika, gracza"
)
# A column with one of these in its header is about someone or something else.
ELSEWHERE = (
    "payer, payeur, pagador, buyer, purchaser, billing, acheteur, comprador, kaufer, besteller, "
    "koper, acquirente, emergency, urgence, emergencia, notfall, contact, kontakt, parent, "
    "referee, arbitre, arbitro, schiedsrichter, scheidsrechter, arbiter, organiser, organizer, "
    "hotel, room, roommate, chambre, zimmer, kamer, user, username, nickname, nick, pseudo, "
    "spitzname, file, event, tournament, order, commande, bestellung, ticket, tickets, "
    "billet, payment, "
    "paiement, pago, zahlung, betaling, paid, paye, bezahlt, betaald, fee, price, prix, tarif, "
    "mail, email, courriel, correo, phone, telephone, tel, telefon, telefono, telefoon, mobile, "
    "handy, address, adresse, direccion, adres, street, city, town, ville, ciudad, stadt, ort, "
    "wohnort, woonplaats, citta, город, miasto, zip, postcode, plz, birth, born, naissance, "
    "nacimiento, age, alter, edad, leeftijd, date, datum, fecha, time, timestamp, heure, zeit, "
    "uhrzeit, language, langue, idioma, sprache, taal, lingua, gender, sex, sexe, geschlecht, "
    "title, titel, titre, shirt, size, taille, meal, meals, repas, lunch, dinner, diet, essen, "
    "rating, elo, guests, nights"
)
RANK = (
    "rank, ranking, rk, rang, place, pl, plc, pos, position, platz, plaats, puesto, posicion, "
    "classement, clt, classifica, posizione, 名次, 排名, 順位, 순위, место, miejsce, placering"
)
PRESENT = (
    "playing, plays, attending, coming, present, participates, active, confirmed, absent, "
    "anwesend, teilnahme, aanwezig, presente"
)
PARTICLES = (
    "van, von, de, der, den, du, la, le, di, da, del, della, dos, das, ten, ter, y, e, al, t, bin, "
    "binti, bint, ibn"
)
OPPONENT = "opponent, adversaire, rival, oponente, gegner, tegenstander, avversario, 对手"
# Headings of people who do not play.
STAFF = (
    "referee, referees, staff, organisers, organizers, volunteers, guests, arbitres, "
    "organisateurs, "
    "arbitros, organizadores, schiedsrichter, gaste, scheidsrechters, arbitri, 裁判, судьи"
)
HOW_MANY = "number, no, count, nombre, numero, anzahl, aantal"
