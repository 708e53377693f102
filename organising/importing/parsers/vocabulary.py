"""What people call our columns and values, in English, French, Spanish, German, Dutch, Italian
and Chinese. Case, accents, spaces and punctuation do not count.
"""

_NUMBER = "number, no, n, nr, num, numero, nummer, 编号, 号码"
_START_NUMBER = (
    "start number, start no, start nr, player number, player no, player nr, player id, dossard, "
    "numero de joueur, numero joueur, n joueur, n de joueur, dorsal, numero de jugador, "
    "startnummer, spielernummer, spieler nr, spelernummer, spelersnummer, numero giocatore, "
    "选手编号, 选手号, 参赛号, 参赛编号"
)
_PLAYER = (
    "player, players, participant, participants, joueur, joueurs, joueuse, jugador, jugadores, "
    "participante, spieler, spielerin, teilnehmer, speler, spelers, deelnemer, giocatore, "
    "giocatori, partecipante, 选手, 玩家, 队员, 選手"
)
_FULL_NAME = (
    "full name, names, player name, players name, participant name, name and surname, "
    "first and last name, nom complet, nom du joueur, nom et prenom, prenom et nom, nom prenom, "
    "prenom nom, nombre completo, nombre y apellidos, nombre y apellido, nombre del jugador, "
    "spielername, vollstandiger name, vor und nachname, name vorname, volledige naam, naam speler, "
    "spelersnaam, nome completo, nome e cognome, cognome e nome, nome giocatore, 姓名, 选手姓名, "
    "選手姓名, 名字"
)
# Beside a column of first names these mean the last name, and the other way round.
PART_OR_WHOLE = "name, nom, naam, nombre, nome"
SCORE = (
    "score, scores, minipoints, mini points, mp, total score, minipuntos, puntuacion, "
    "spielpunkte, minipunkte, minipunten, punteggio, 比赛分, 小分, 得分"
)
POINTS = "points, pts, point, puntos, punkte, punten, punti, 分数, 积分"
_EMA_NUMBER = ", ".join(
    f"ema {word}, {word} ema"
    for word in (
        "id", "no", "n", "nr", "num", "number", "numero", "nummer", "code", "licence", "license",
        "licencia", "lizenz", "tessera", "编号", "号", "号码", "会员号",
    )
)  # fmt: skip

# For each column, the words for it from the surest to the least sure.
HEADERS: dict[str, tuple[str, ...]] = {
    "number": (_START_NUMBER, _NUMBER, "id, 序号", _PLAYER),
    "name": (_FULL_NAME, PART_OR_WHOLE, _PLAYER),
    "first_name": (
        "first names, first, given name, given names, forename, name first, players first name, "
        "prenom, prenoms, nombre de pila, vorname, voornaam, 名",
    ),
    "last_name": (
        "last, surname, family name, name last, players last name, nom de famille, apellido, "
        "apellidos, nachname, familienname, achternaam, familienaam, cognome, 姓, 姓氏",
    ),
    "particle": ("tussenvoegsel, tussenvoegsels, voorvoegsel",),
    "country": (
        "country code, pays, pais, land, paese, nazione, 国家, 国家地区, 國家",
        "nationality, nation, nat, nationalite, nacionalidad, nationalitat, nationaliteit, "
        "nazionalita, 国籍",
    ),
    "team": (
        "team name, name team, equipe, nom equipe, nom de l equipe, nom d equipe, equipo, "
        "nombre del equipo, mannschaft, ploeg, teamnaam, squadra, 队伍, 队名, 团队, 战队, 代表队",
    ),
    "club": (
        "club name, association, asociacion, verein, klub, vereniging, circolo, associazione, "
        "俱乐部",
    ),
    "ema_id": (_EMA_NUMBER + ", numero de ema, n de licence ema, numero de licence ema", "ema"),
    "status": ("statut, estado, stato, 状态",),
    "session": (
        "session number, session no, seance, sesion, sitzung, sessie, sessione, 场次, 节",
        "round, round number, round no, tour, manche, ronda, runde, ronde, turno, 轮次, 轮, 局",
    ),
    "table": (
        "table number, table no, table nr, n table, n de table, numero de table, mesa, tisch, "
        "tischnummer, tisch nr, tafel, tafelnummer, tavolo, 桌, 桌号, 桌次",
    ),
    "seat": (
        "wind, starting wind, seat wind, vent, siege, asiento, viento, sitz, sitzplatz, stoel, "
        "posto, vento, 座位, 风位, 方位",
        "position, place, platz, plaats",
    ),
    "player": (_PLAYER, _START_NUMBER, _FULL_NAME + ", " + PART_OR_WHOLE, _NUMBER),
    "for_player": ("for, substitute for, stands in for, replaces, remplace, sustituye a",),
    "hand": ("hand number, hand no, main, mano, spiel, spel, 盘, 盘数, 盘次", "game, partie"),
    "deal": ("deal number, deal no, donne, mano, spiel, spel, smazzata", "hand, game"),
    "value": (
        "hand value, valeur, valor, wert, waarde, valore, 番, 番数",
        "hand points, hand score, fan, score, " + POINTS,
    ),
    "winner": (
        "won by, gagnant, gagnante, vainqueur, ganador, gewinner, sieger, winnaar, vincitore, "
        "和牌者, 和牌, 胡牌, 赢家",
    ),
    "discarder": (
        "discarded by, discard, donneur, defausseur, descartador, abwerfer, weggever, scartante, "
        "点炮者, 点炮, 放铳",
        "loser, looser, from, perdant, perdedor, verlierer, verliezer, perdente",
    ),
    "flowers": ("fleurs, flores, blumen, bloemen, fiori, 花, 花牌",),
    "chicken": ("chicken hand, 无番和",),
    "points": (POINTS, SCORE, "total, sum, result, amount"),
    "table_points": (
        "tp, points de table, points table, puntos de mesa, tischpunkte, tafelpunten, "
        "punti tavolo, 标准分",
    ),
    "offence": (
        "offense, infraction, faute, infraccion, falta, verstoss, overtreding, infrazione, 犯规",
        "foul, penalty, penalite, strafe",
    ),
    "victim": ("victime, victima, geschadigter, benadeelde, vittima",),
    "minutes": ("min, minutes late, minutos, minuten, minuti, 分钟",),
    "note": (
        "notes, nota, notas, notiz, notitie, 备注",
        "reason, comment, comments, remark, remarks, remarque, commentaire, bemerkung, opmerking",
    ),
}

# Headers of a seating with one row a table take a number: "Player 1" to "Player 4".
NUMBERED_SEAT = _PLAYER + ", p, seat, siege, place, asiento, platz, stoel, posto, 座位"

# A seat by its wind. O is missing, being West in French and East in German.
SEATS = {
    "E": "east, est, este, ost, osten, oost, 东, 東, 东家",
    "S": "south, sud, sur, suden, zuid, z, 南, 南家",
    "W": "west, ouest, oeste, westen, ovest, 西, 西家",
    "N": "north, nord, norte, norden, noord, 北, 北家",
}
BYE = "bye, exempt, descansa, freilos, vrij, riposo, 轮空"

SHEETS = {
    "players": _PLAYER + ", registration, registrations, entries, inscriptions, inscrits, "
    "inscripciones, inscritos, participantes, anmeldungen, deelnemers, inschrijvingen, "
    "iscrizioni, iscritti, partecipanti, 报名, 报名表, 名单, 选手名单",
    "seating": "schedule, seats, placement, sitzplan, indeling, 座位表",
    "totals": "results, scores, resultats, resultados, ergebnisse, uitslagen, risultati, 成绩",
}

STATUSES = {
    "substitute": "sub, reserve, remplacant, remplacante, suplente, sustituto, reserva, ersatz, "
    "ersatzspieler, invaller, riserva, sostituto, 替补",
    "withdrawn": "cancelled, canceled, retire, retiree, forfait, annule, retirado, retirada, baja, "
    "zuruckgezogen, abgemeldet, teruggetrokken, afgemeld, ritirato, ritirata, 退赛",
    "": "active, playing, player, ok, registered, confirmed, paid, unpaid, not paid, inscrit, "
    "confirme, paye, inscrito, confirmado, pagado, angemeldet, bestatigt, bezahlt, ingeschreven, "
    "bevestigd, betaald, iscritto, confermato, pagato, 已报名, 已确认, 已缴费",
}
YES = "yes, y, true, 1, x, oui, vrai, si, verdadero, ja, j, wahr, waar, vero, 是"
NO = "no, n, false, 0, non, faux, falso, nein, falsch, nee, onwaar, 否"
NOTHING = "none, null, aucun, ninguno, keine, keiner, geen, nessuno, 无"
SELF_DRAWN = "self, self drawn, self draw, self pick, zimo, tsumo, mur, muro, mauer, muur, 自摸"
DRAW = "draw, drawn, wall game, nulle, empate, unentschieden, remise, patta, 荒庄, 流局"
SUM_ROW = "total, totals, sum, totaux, summe, gesamt, totaal, totale, 合计, 总计"
# What may stand before the number of a session or table. Not any word: table B1 is not table 1.
COUNTED = ", ".join(["s, r, t, 第, session, table", *HEADERS["session"], *HEADERS["table"]])
