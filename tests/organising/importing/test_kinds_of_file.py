"""Files as organisers keep them: a few of our own for each kind."""

# A file and its outcome are easiest to compare on one line.
# ruff: noqa: E501

import pytest

from tests.organising.importing.outcomes import BOTH, FIRST, NAMES, case, check
from tests.organising.workbooks import xlsx

pytestmark = [pytest.mark.django_db, pytest.mark.no_database]
TWO, THREE, FOUR = ("|".join(NAMES[:count]) for count in (2, 3, 4))
ONE, OTHER = (120, 15, -45, -90), (10, -10, 30, -30)
WINDS = ["Table", "East", "South", "West", "North"]


def players(file, **right):
    return case("players", file, **right)


def seating(file, seats=FIRST, **right):
    return case("seating", file, seats=seats, **right)


def totals(file, **right):
    return case("totals", file, **right)


def lines(header, row, *columns):
    return "\n".join([header, *(row.format(*cells) for cells in zip(*columns, strict=True))])


# fmt: off
KINDS = {
    "notes": [
        players("Nom;Pays\nAlba Finch;NL\nBruno Heron;FR\nListe d'attente :;\nCarla Ibis;DE\nMis à jour le 3/5/2026;", name=TWO),
        players("Naam\nAlba Finch\nBruno Heron\nTotal: 2 players", name=TWO),
        players("Name,Club\nAlba Finch,Owls\nBruno Heron,Owls\n\nStill to pay their fee\nName,Club\nCarla Ibis,Owls", name=TWO, says="Carla Ibis"),
        players("Name,Land\nAlba Finch,NL\nBruno Heron,\nCarla Ibis,DE\n3 Teilnehmer,", name=THREE),
    ],
    "footers": [
        players("Nr;Name\n1;Alba Finch\n2;Bruno Heron\nStand: 03.05.2026;\nSeite 1 von 1;", name=TWO),
        players("#\tJugador\tPaís\n1\tAlba Finch\tESP\n2\tBruno Heron\tFRA\n\n\tGenerado con un programa de torneos\t\nwww.example.org\t\t12/05/2026", name=TWO),
    ],
    "names in parts": [
        players("Apellido 1,Apellido 2,Nombre\nMirlo,Garza,Ana\nTordo,,Luis", name="Ana Mirlo Garza|Luis Tordo"),
        players("First name,Middle name,Last name\nAlba,May,Finch\nBruno,,Heron", name="Alba May Finch|Bruno Heron"),
        players("Roepnaam;Tussenv.;Naam\nAlba;de;Vink\nBruno;;Reiger", name="Alba de Vink|Bruno Reiger"),
        players("Nome,Casato\nAlba,Finch\nBruno,Heron", name=TWO),
    ],
    "start numbers": [
        players("SNo,Name,Age\n2,Alba Finch,41\n3,Bruno Heron,58\n1,Carla Ibis,33", number="2|3|1"),
        players("Nom;Tirage;Payé\nAlba Finch;4;40\nBruno Heron;1;40\nCarla Ibis;2;20", number="4|1|2"),
    ],
    "countries": [
        players("Herkunft;Spieler\nÖsterreich;Alba Finch\nSchweiz;Bruno Heron", country="AT|CH"),
        players("Name,Shirt,Flag\nAlba Finch,S,DK\nBruno Heron,L,SE\nCarla Ibis,M,", country="DK|SE|"),
    ],
    "questions": [
        players("Timestamp,What is your first name?,What is your family name?,Which country do you represent?,Which team do you play for?,Name of emergency contact\n1/5/2026,Alba,Finch,Spain,Owls,Sam Clerk\n2/5/2026,Bruno,Heron,Italy,Owls,Kim Clerk", name=TWO, country="ES|IT", team="Owls|Owls"),
        players("Käufer Vorname;Käufer Nachname;Teilnehmer Vorname;Teilnehmer Nachname;Deine EMA-Nummer, falls vorhanden\nSam;Clerk;Alba;Finch;05990001\nSam;Clerk;Bruno;Heron;", name=TWO, ema_id="05990001|"),
    ],
    "respondents": [
        players("Id;Nom;Prénom;Nom de famille\n1;Sam Clerk;Alba;Finch\n2;Sam Clerk;Bruno;Heron", name=TWO, says="Sam Clerk"),
        players("Name,Vorname,Nachname\nanonymous,Alba,Finch\nanonymous,Bruno,Heron", name=TWO),
    ],
    "no team": [
        players("Nom;Équipe\nAlba Finch;sans équipe\nBruno Heron;Grues\nCarla Ibis;Aucune\nDario Jay;individuel", team="|Grues||"),
        players("Name,Team,Verein\nAlba Finch,kein Team,ohne\nBruno Heron,?,vereinslos\nCarla Ibis,无,Nordlicht", team="||", club="||Nordlicht"),
    ],
    "ticks": [
        players("Naam;Reserve;Afgemeld\nAlba Finch;nee;nee\nBruno Heron;ja;nee\nCarla Ibis;nee;ja", status="|substitute|withdrawn"),
        players("Désisté ?,Nom,Remplaçant(e)\nx,Alba Finch,\n,Bruno Heron,X", status="withdrawn|substitute"),
    ],
    "everyday cells": [
        players("Nom;Nationalité;N° EMA;Statut\nAlba Finch;française;en cours;inscrite\nBruno Heron;belge;?;désisté\nCarla Ibis;F;;en attente de paiement", country="FR|BE|FR", status="|withdrawn|", ema_id="||"),
        players("Nome,Stato\nAlba Finch,Italia\nBruno Heron,Austria", country="IT|AT"),
        players("Name,Nation,Status\nAlba Finch,A,bezahlt\nBruno Heron,deutsch,Warteliste\nCarla Ibis,Swiss,abgesagt", name="Alba Finch|Carla Ibis", country="AT|CH", status="|withdrawn"),
    ],
    "a row a team": [
        players("Équipe;Joueur 1;Joueur 2;Joueur 3;Joueur 4\nGrues;Alba Finch;Bruno Heron;Carla Ibis;Dario Jay\nHiboux;Elke Kite;;;", name=FOUR + "|Elke Kite", team="Grues|Grues|Grues|Grues|Hiboux"),
        players("Team,Captain,Country,2nd player,Country,3rd player,Country\nOwls,Alba Finch,NL,Bruno Heron,FR,Carla Ibis,DE", name=THREE, country="NL|FR|DE"),
        players("Team,P1 first name,P1 surname,P2 first name,P2 surname\nOwls,Alba,Finch,Bruno,Heron", name=TWO, team="Owls|Owls"),
    ],
    "written once": [
        players("Mannschaft;Spieler\nEulen;\n;Alba Finch\n;Bruno Heron\nKraniche;\n;Carla Ibis\n;Dario Jay", team="Eulen|Eulen|Kraniche|Kraniche"),
        seating("Ronda;Mesa;Viento;Jugador\n1;1;E;1\n;;S;2\n;;O;3\n;;N;4\n;2;E;5\n;;S;6\n;;O;7\n;;N;8"),
        totals("Round,Table,Name,Score\n1,1,Alba Finch,120\n,,Bruno Heron,15\n,,Carla Ibis,-45\n,,Dario Jay,-90", totals=[ONE]),
    ],
    "e-mails": [
        players("Hi Sam,\n\nhere are our players:\n- Alba Finch\n- Bruno Heron\n- Carla Ibis\n\nBest wishes\nKim", name=THREE),
        players("Deelnemers:\n1) Alba Finch (NL)\n2) Bruno Heron (FR)", name=TWO, country="NL|FR"),
        players("• Alba Finch\n• Bruno Heron", name=TWO),
    ],
    "markup": [
        players("# Players\n\n| No | Name | Country |\n|---:|:--|---|\n| 1 | **Alba Finch** | NL |\n| 2 | [Bruno Heron](https://example.org) | FR |", name=TWO, country="NL|FR"),
        players('<html xmlns:x="urn:x"><style>td{a:b}</style><body><table><tr><td colspan=3>Open 2026<tr><td>Team<td>Name<td>Land<tr><td rowspan=2>Owls &amp; co<td><a href=x>Alba&nbsp;Finch</a><td>NL<tr><td>Bruno<br>Heron<td>FR</table>', name=TWO, team="Owls & co|Owls & co"),
    ],
    "languages": [
        players("Lp.;Imię i nazwisko;Kraj;Drużyna\n1;Alba Finch;Polska;Sowy\n2;Bruno Heron;Niemcy;Sowy", name=TWO, country="PL|DE", team="Sowy|Sowy"),
        players("Förnamn,Efternamn,Lag,Land\nAlba,Finch,Ugglor,Tyskland", name="Alba Finch", country="DE", team="Ugglor"),
        players("番号,氏名,国,チーム\n7,山田花子,日本,鶴", number="7", country="JP", team="鶴"),
        players("번호,이름,국가,팀\n3,김하늘,대한민국,학", number="3", name="김하늘", country="KR"),
        seating("Rodada;Mesa;Leste;Sul;Oeste;Norte\n1;1;1;2;3;4\n1;2;5;6;7;8"),
    ],
    "code pages": [
        players("Név;Ország\nErdős Győző;HUN\nSzűcs Ödön;HUN".encode("cp1250"), name="Erdős Győző|Szűcs Ödön"),
        players("Name\nMichał Wąsik\nAnna Sęp".encode("cp1250"), name="Michał Wąsik|Anna Sęp"),
        players("Фамилия;Имя\nСоколова;Анна".encode("cp1251"), name="Анна Соколова"),
        players("Name;Land\nSøren Ål;DK\nHélène Père;FR\nJan Novák;CZ".encode("cp1252"), name="Søren Ål|Hélène Père|Jan Novák"),
    ],
    "old lists": [
        players("number,name,status\n3,Carla Ibis,", after=("players", "withdrawn"), status="||withdrawn|||||", says="Carla Ibis"),
        players("Naam;Afgemeld\nCarla Ibis;nee", after=("players", "withdrawn"), status="||withdrawn|||||"),
    ],
    "a row a player": [
        seating(lines("Spieler;R1;R2", "{};{};{}", NAMES, "11112222", "11221122"), "1234 5678 / 1256 3478"),
        seating(lines(",Tour 1,,Tour 2,\nNom,Table,Vent,Table,Vent", "{},{},{},{},{}", NAMES, "11112222", "ESONESON", "11221122", "EOEOSNSN"), BOTH),
        seating(lines("No,1,2", "{0},{2}{1},T{3}-{4}", "12345678", "11112222", "ESWNESWN", "11221122", "EWEWSNSN"), BOTH),
    ],
    "grids": [
        seating("Ronde;Tafel 1;Tafel 2\n1;1-2-3-4;5-6-7-8\n2;1-5-2-6;3-7-4-8", BOTH),
        seating("Round 1: 1 2 3 4 | 5 6 7 8\nRound 2: 1 5 2 6 | 3 7 4 8", BOTH),
        seating(lambda: xlsx({"A": [[None, "Tisch 1", None, None, None, "Tisch 2"], ["Runde", *"OSWNOSWN"], [1, 1, 2, 3, 4, 5, 6, 7, 8], [2, 1, 5, 2, 6, 3, 7, 4, 8]]}), BOTH),
        seating("Round 1\nWind,Table 1,Table 2\nE,1,5\nS,2,6\nW,3,7\nN,4,8"),
    ],
    "sessions in titles": [
        seating(lambda: xlsx({"Runde 1": [WINDS, [1, 1, 2, 3, 4], [2, 5, 6, 7, 8]], "Runde 2": [WINDS, [1, 1, 5, 2, 6], [2, 3, 7, 4, 8]]}), BOTH),
        seating("Open de Lyon 2026 – 1ère manche (9h30)\nTable;Est;Sud;Ouest;Nord\n1;1;2;3;4\n2;5;6;7;8\n2e manche (11h)\n1;1;5;2;6\n2;3;7;4;8", BOTH),
        seating("Table,E,S,W,N\n1,1,2,3,4\n2,5,6,7,8", choices={"session": 1}),
        seating("Paarungen der 1. Runde\nTisch;Teilnehmer;-;Teilnehmer;Ergebnis\n1;Alba Finch;-;Bruno Heron;\n2;Carla Ibis;-;Dario Jay;", "12 34", game="sixty-six"),
        seating("Round 1\nAlba Finch - Bruno Heron\nCarla Ibis - Dario Jay", "12 34", game="sixty-six"),
    ],
    "no winds": [
        seating(lines("Runde;Tisch;Name", "1;{};{}", "AAAABBBB", NAMES)),
        seating("Session 1\nTable 1\n" + "\n".join(NAMES[:4]) + "\n\nTable 2\n" + "\n".join(NAMES[4:])),
    ],
    "the letter O": [
        seating("Tour;Table;N;O;S;E\n1;1;4;3;2;1\n1;2;8;7;6;5"),
        seating(lines("Runde,Tisch,Wind,Spieler", "1,{},{},{}", "11112222", "SOWNOSWN", "21345678")),
    ],
    "forms of names": [
        seating("Round;Table;E;S;W;N\n1;1;FINCH Alba;#2 Bruno Heron;Carla Ibis (GER);4 - Jay, Dario\n1;2;5. Elke Kite;Lark Femke [6];7;8"),
        seating(lines("Round,Table,Seat,Surname,First name", "1,{},{},{}", "11112222", "ESWNESWN", [",".join(name.split()[::-1]) for name in NAMES])),
    ],
    "places": [
        seating(lines("Runde;Tisch;Platz;Spieler;Punkte", "1;1;{};{};{}", "2143", "1234", (15, 120, -90, -45)), "1234", says="does not say who sits where"),
        seating(lines("Runde;Tisch;Platz;Spieler", "1;1;{};{}", "2143", "1234"), "2143"),
    ],
    "numbers and names": [
        totals(lines("Ronde;Tafel;Nr;Naam;Score", "1;1;{};{};{}", "1243", NAMES[:4], ONE), refused=[4, 5]),
        seating("Round;Table;E;S;W;N\n1;1;2 Alba Finch;1 Bruno Heron;3;4", "", refused=[2]),
        totals(lines("Round,Table,Player,First name,Last name,Score", "1,1,{},{},{}", "2134", [n.replace(" ", ",") for n in NAMES[:4]], ONE), refused=[2, 3]),
    ],
    "penalty columns": [
        totals("Runde;Tisch;Spieler;Punkte;Strafpunkte\n1;1;1;120;30\n1;1;2;100;0\n1;1;3;-100;0\n1;1;4;-120;0", player_1=(2, 90), stored=1),
        totals("Tour;Table;Joueur;Pén.;Score\n1;1;1;-30;90\n1;1;2;;100\n1;1;3;;-100\n1;1;4;;-120", player_1=(2, 90), stored=1),
        totals("Round,Table,Player,Score,Korr\n1,1,1,120,-30\n1,1,2,100,\n1,1,3,-100,\n1,1,4,-120,", says="Korr", stored=1),
    ],
    "unplayed tables": [
        totals(lines("Round,Table,Player,Score", "1,{},{},{}", "11112222", "12345678", [*ONE, "", "", "", ""]), totals=[ONE], says="table 2"),
        totals(lines("Name,Round 1,Round 2", "{},{},0", NAMES, ONE + OTHER), totals=[ONE, OTHER]),
    ],
    "sum rows": [
        totals("Runde;Tisch;Spieler;Punkte\n1;1;1;120\n1;1;2;15\n1;1;3;-45\n1;1;4;-90\n1;1;Kontrolle;0\n1;2;5;10\n1;2;6;-10\n1;2;7;30\n1;2;8;-30\n;;;0", totals=[ONE, OTHER]),
        totals("Round,Table,Player,Score\n1,1,1,120\n1,1,2,15\n1,1,3,-45\n1,1,4,-90\nSum table 1,,,0", totals=[ONE]),
    ],
    "a row a table": [
        totals("Tour;Table;Est;Score;Sud;Score;Ouest;Score;Nord;Score\n1;1;Alba Finch;120;Bruno Heron;15;Carla Ibis;-45;Dario Jay;-90", totals=[ONE]),
        totals("Round,Table,East,South,West,North\n1,1,120,15,-45,-90\n1,2,10,-10,30,-30", totals=[ONE, OTHER]),
        totals("Round,Table,Id1,Id2,Id3,Id4,Pts1,Pts2,Pts3,Pts4\n1,1,4,3,2,1,-90,-45,15,120", totals=[ONE]),
    ],
    "results by player": [
        totals(lines("Runde;Name;Ergebnis", "1;{};{}", NAMES, ONE + OTHER), totals=[ONE, OTHER]),
        totals(lines("Rank,Name,R1 TP,R1 MP", "1,{},{},{}", NAMES, "42102140", ONE + OTHER), totals=[ONE, OTHER]),
        totals(lines("Hanchan,Who,Net", "1,{},{}", NAMES, ONE + OTHER), totals=[ONE, OTHER]),
    ],
    "doubtful hands": [
        case("hands", "Runde;Tisch;Spiel;Wert;Gewinner;Abwerfer\n1;1;1;12;1;2\n1;1;2;120;3;", hands=2, warned=[3]),
    ],
    "sessions of penalties": [
        case("penalties", "Durchgang;Spieler;Verstoß;Punkte\n1;1;obstruction;20", player_1=(2, 40), stored=1),
        case("penalties", "When,Player,Offence,Points\nRound 1,1,obstruction,20", player_1=(2, 40), stored=1),
    ],
    "plain penalties": [
        case("penalties", "Tour;Joueur;Équipe;Pénalité;Motif\n1;Alba Finch;Red;-10;Téléphone", fouls=[("1", 1, "other", 10, "Téléphone")]),
        case("penalties", "Round,Name,Offence,Points\n1,Alba Finch,Phone rang,10", fouls=[("1", 1, "other", 10, "Phone rang")]),
    ],
    # These only look like one of the kinds above, and mean just what they say.
    "plain lists": [
        players("Alba Finch\nBruno Heron\n\nCarla van der Ibis\nMaría de los Ángeles Garza\nJohn Sum\nbruno jay", name="Alba Finch|Bruno Heron|Carla van der Ibis|María de los Ángeles Garza|John Sum|bruno jay"),
        players("Name,Country,Club\nAlba Finch,NL,Owls\n\nBruno Heron,,\nCarla Ibis,DE,Owls", name=THREE),
        players("Name,Team\nAlba Finch,Owls\nBruno Heron,\nCarla Ibis,Owls\nDario Jay,", team="Owls||Owls|"),
        players("Name,Team\nAlba Finch,Owls\nBruno Heron,\nCarla Ibis,Kites\nDario Jay,", team="Owls||Kites|"),
        players("Name,City,Language,Age,Phone\nAlba,Paris,FR,2,06123456\nBruno,Lyon,NL,1,06123457", name="Alba|Bruno", country="|", number="1|2", ema_id="|"),
        players("Name,Team captain,Club fee,Do you have an EMA number?\nAlba Finch,yes,10,yes\nBruno Heron,no,10,no", team="|", club="|", name=TWO),
        players("Name,Who is the captain of your team?\nAlba Finch,Sam Clerk\nBruno Heron,Kim Clerk", team="|"),
        players("No,Name,Team\n1,Alba Finch,No Limit\n2,Bruno Heron,Team 1\n3,Carla Ibis,Total", team="No Limit|Team 1|Total", name=THREE),
        players("Name,Round 1,Round 2,Total\nAlba Finch,2,1,3\nBruno Heron,1,2,3", number="1|2", name=TWO),
        players("Name,Tickets\nAlba Finch,2\nBruno Heron,1", number="1|2"),
        players("Name,Status\nAlba Finch,\nBruno Heron,withdrawn\nCarla Ibis,\nDario Jay,substitute", status="|withdrawn||substitute"),
        players("Name\nAlba Finch\nSubstitute 1\nSubstitute 2\nBruno Heron", name="Alba Finch|Substitute 1|Substitute 2|Bruno Heron", status="|||"),
        players("Name\nAlba Finch\nAna Baja\nPlayer X\nJordan", name="Alba Finch|Ana Baja|Player X|Jordan"),
        players("Players,,\nNo,Name,Country\n1,Alba Finch,NL", name="Alba Finch"),
        players("Name,Name (Chinese)\nMei Li,李梅\nWei Wang,王伟", name="Mei Li|Wei Wang"),
        players("Name,Name of partner\nAlba Finch,Sam Clerk\nBruno Heron,Kim Clerk", name=TWO),
        players("Name,Second choice of name,Address 1,Address 2\nAlba Finch,,Elm Road,Leeds\nBruno Heron,,Oak Lane,York", name=TWO),
    ],
    "plain results": [
        totals(lines("No,Round,Table,Player,Score", "{},1,1,{},{}", "1234", NAMES[3::-1], ONE[::-1]), totals=[ONE]),
        totals(lines("Round,Table,Player,Score,Total", "1,1,{},{},{}", "1234", ONE, (300, 5, 7, 9)), totals=[ONE], warned=[]),
        totals(lines("Round,Table,Player,Name,Score", "1,1,{},{},{}", "1234", ("Alba", "Bruno H.", "Carla", "Dario"), ONE), totals=[ONE], warned=[]),
        totals("Round,Table,Player,Score\n1,1,1,120\n1,1,2,\n1,1,3,-45\n1,1,4,-75", refused=[3]),
        totals("session,table,player,points,stands\n1,1,1,0,\n1,1,2,0,\n1,1,3,0,\n1,1,4,0,", totals=[(0, 0, 0, 0)]),
        case("penalties", "Player,Offence,Points,Hands played\n1,other,10,2", fouls=[("1", None, "other", 10, "")]),
        case("penalties", "session,player,offence,points\n1,1,other,10\n,2,other,10\n,2,other,10", fouls=[("1", 1, "other", 10, ""), *[("2", None, "other", 10, "")] * 2]),
        seating("No,Round,Table,E,S,W,N,Referee\n1,1,1,1,2,3,4,Hanne Nene\n2,1,2,5,6,7,8,Alba Finch"),
    ],
    "columns passed over": [
        totals(lines("Round,Table,Player,Score,Time penalty", "1,1,{},{},{}", "1234", ONE, ("", 10, "", "")), says="“Time penalty” was passed over", stored=1),
        totals(lines("Round,Table,Player,Score,Penalty", "1,1,{},{},{}", "1234", ONE, ("", "late", "", "")), totals=[ONE], says="“Penalty” was passed over"),
        players("Name,Order state\nAlba Finch,paid\nBruno Heron,refunded", says="“Order state” was passed over", stored=2),
        players("Name,Withdrawn\nAlba Finch,\nBruno Heron,3 May", says="“Withdrawn” was passed over", stored=2),
        players("Name,Notes\n" + "".join(f"Player {n},\n" for n in range(250)) + "Ola Berg,cancelled today", says="“Notes” was passed over", stored=251),
        case("penalties", "Round,Player,Offence,Points\n1,1,obstructon,20", refused=[2]),
    ],
    "more layouts": [
        players("Teilnehmer\n\nNiederlande\nNr;Name;Verein\n1;Alba Finch;Eulen\n2;Bruno Heron;Eulen\n\nErsatzspieler\n3;Carla Ibis;Eulen", name=THREE, status="||substitute"),
        players("Nr,Name,,Nr,Name\n1,Alba Finch,,3,Carla Ibis\n2,Bruno Heron,,4,Dario Jay", number="1|3|2|4"),
        players("1\tAlba Finch\tNED\n2\tBruno Heron\tFRA", name=TWO, country="NL|FR"),
        players("Pelaaja;Maa;Seura\nAlba Finch;Suomi;Pöllöt\nBruno Heron;Ruotsi;Pöllöt", name=TWO, country="FI|SE"),
        players("Name,Country\nAlba Finch,NL\nBruno Heron,FR\nReferees\nSam Clerk,DE", name=TWO),
        players("Name,Country\nAlba Finch,NL\nBruno Heron,FR\n\nLate Entries,\nCarla Ibis,DE", says="Late Entries", stored=4),
        players("Name,Country,,Waiting list\nAlba Finch,NL,,Carla Ibis\nBruno Heron,FR,,", name=TWO, says="Waiting list"),
        players("Name;Land\nAlba Finch;NL\nBruno Heron;FR\nInsgesamt 2 Spieler aus 2 Ländern;", name=TWO),
        players("Name,Country\nAlba Finch,NL\nBruno Heron,FR\nNumber of participants,2", name=TWO),
        players("姓名,国家\n李梅,中国\n王伟,中国\n共2人,", name="李梅|王伟"),
        players("Name,Country,Remarks\nAlba Finch,NL,cancelled on Monday\nBruno Heron,FR,vegan", says="Remarks", stored=2),
        players("Our players:\n1 Alba Finch\n2 Bruno Heron\n\nWaiting list:\n1 Carla Ibis", name=TWO),
        players("Name,Country\n1. Alba Finch,NL\n2. Bruno Heron,FR", name=TWO),
        players("Team,Players\nOwls,\"Alba Finch, Bruno Heron, Carla Ibis, Dario Jay\"", name=FOUR),
        seating("Round 1,East,South,West,North\nTable 1,1,2,3,4\nTable 2,5,6,7,8\nRound 2,East,South,West,North\nTable 1,1,5,2,6\nTable 2,3,7,4,8", BOTH),
        seating("Round 1\nTable 1: " + ", ".join(NAMES[:4]) + "\nTable 2: " + ", ".join(NAMES[4:])),
        seating("Table;Round 1;Round 2\n1;1, 2, 3, 4;1, 5, 2, 6\n2;5, 6, 7, 8;3, 7, 4, 8", BOTH),
        seating("Round 1\t1\t2\t3\t4\t\t5\t6\t7\t8\nRound 2\t1\t5\t2\t6\t\t3\t7\t4\t8", BOTH),
        seating("         Table 1      Table 2\nRound 1  1 2 3 4      5 6 7 8\nRound 2  1 5 2 6      3 7 4 8", BOTH),
        seating("Round 1\nTable 1,Table 2\n" + "\n".join(f"{a},{b}" for a, b in zip(NAMES[:4], NAMES[4:], strict=True))),
        seating("第一轮\n桌号,东,南,西,北\n1,1,2,3,4\n2,5,6,7,8\n第二轮\n1,1,5,2,6\n2,3,7,4,8", BOTH),
        seating(lines("Name,Table R1,Seat R1,Table R2,Seat R2", "{},{},{},{},{}", NAMES, "11112222", "ESWNESWN", "11221122", "EWEWSNSN"), BOTH),
        seating("Round 1\nBo.,No.,White,Pts.,Result,Pts.,Black,No.\n1,1,Alba Finch,0,,0,Bruno Heron,2\n2,3,Carla Ibis,0,,0,Dario Jay,4", "12 34", game="sixty-six"),
        seating("Runde;Tisch;Spieler;Gegner\n1;1;1;2\n1;2;3;4", "12 34", game="sixty-six"),
        totals("Session 1\nTable 1\nName,Score\nAlba Finch,120\nBruno Heron,15\nCarla Ibis,-45\nDario Jay,-90\nSum,0\n\nTable 2\nName,Score\nElke Kite,10\nFemke Lark,-10\nGaspar Moa,30\nHanne Nene,-30", totals=[ONE, OTHER]),
        totals(lines(",,Session 1,,Session 2,,Total,\nNo,Name,TP,Score,TP,Score,TP,Score", "{0},{1},{2},{3},,,{2},{3}", "12345678", NAMES, "42102140", ONE + OTHER), totals=[ONE, OTHER]),
        totals(lines("Round,Table,Player,TP,MP", "1,1,{},{},{}", "1234", "4210", ONE), totals=[ONE], warned=[]),
        totals("Round,Table,Player,Score,Penalty,Total\n1,1,1,120,10,110\n1,1,2,15,,15\n1,1,3,-45,,-45\n1,1,4,-90,,-90\n,,Total,0,10,-10", player_1=(4, 110), stored=1),
        case("hands", "Round,Table,Hand,Value,Winner,Winner name,Discarder\n1,1,1,12,1,Bruno Heron,3", refused=[2]),
        case("hands", "Round 1 - Table 2\nHand,Value,Winner,Discarder\n1,12,5,6\n2,0,,\n3,0,,", hands=3),
        case("penalties", "Round,Player,Penalty\n1,1,-10\n1,2,-20", fouls=[("1", 1, "other", 10, ""), ("2", 1, "other", 20, "")]),
    ],
    "blocks of one column": [
        players("DAMEN\nAlba Finch\nBruno Heron\n\nHERREN\nCarla Ibis\nDario Jay", name=FOUR, warned=[1, 2, 5]),
        players("Mahjong Club Lyon\nAlba Finch\nBruno Heron\n\nClub de Paris\nCarla Ibis", name=THREE, club="Mahjong Club Lyon|Mahjong Club Lyon|Club de Paris"),
        players("Équipe Rouge :\n- Alba Finch\n- Bruno Heron\nÉquipe Bleue :\n- Carla Ibis", name=THREE, team="Équipe Rouge|Équipe Rouge|Équipe Bleue"),
        players("Team Rot\nAlba Finch\nBruno Heron\nTeam Blau:\nCarla Ibis", name=THREE, team="Team Rot|Team Rot|Team Blau"),
        players("Navn\nAlba Hold\nBruno Heron\nCarla Hold\nDario Jay", name="Alba Hold|Bruno Heron|Carla Hold|Dario Jay"),
        players("Spieler\nAlba Finch\nBruno Heron\n\nWarteliste\nCarla Ibis\nDario Jay", name=TWO),
        players("Røde Drager\nAlba Finch\nBruno Heron\n\nBlå Ugler\nCarla Ibis", says="“Blå Ugler” comes first", stored=5),
        players("Alba Finch\nBruno Heron\nCarla Ibis\n\nViele Grüße\nUwe", warned=[1, 5, 6], stored=5),
        players("Name\n\nAlba Finch\n\nBruno Heron\n\nCarla Ibis", name=THREE, warned=[]),
    ],
    "more than a name in the cell": [
        players("Alba Finch (NED)\nBruno Heron (FRA)\nCarla Ibis", name=THREE, country="NL|FR|"),
        players("1. Alba Finch - bezahlt\n2. Bruno Heron (abgesagt)\n3. Carla Ibis", name=THREE, status="|withdrawn|"),
        players("Name\nAlba Finch - vielleicht\nBruno Heron\nCarla Ibis", warned=[2], stored=3),
        players("Alba Finch <alba@example.org>\nBruno Heron - bruno@example.org\nCarla Ibis", name=THREE),
        players("Alba Finch, Bruno Heron, Carla Ibis, Dario Jay", name=FOUR),
        players("李梅、王鹤、张燕", name="李梅|王鹤|张燕"),
        players("Alba Finch, Bruno Heron", says="Bruno Heron", stored=1),
    ],
    "one word among whole names": [
        players("Nr;Naam\n1;Alba Finch\n2;vrij\n3;Carla Ibis", warned=[3], stored=3),
        players("Nr;Name;Startgeld\n1;Alba Finch;15\n2;Bruno Heron;15\n;Kassenstand;30", warned=[4], stored=3),
        players("Name\nAlba Finch\nBruno Heron\n김민수\n李梅", warned=[], stored=4),
    ],
    "sum rows with more words": [
        players("序号,姓名\n1,李梅\n2,王鹤\n合计,2人", name="李梅|王鹤"),
        totals("Ronda 1\nMesa 1,,,Mesa 2,\n" + lines("Jugador,Puntos,,Jugador,Puntos", "{},{},,{},{}", NAMES[:4], ONE, NAMES[4:], OTHER) + "\nSuma,0,,Suma,0", totals=[ONE, OTHER]),
    ],
    "headers that we do not know": [
        case("hands", "Session;Table;Donne;Valeur;Gagnant;Donneur\n1;1;1;12;1;2\n1;1;2;8;3;4\n1;2;1;8;5;6", hands=3, says="Donne"),
        case("penalties", "Runde;Spieler;Vergehen;Abzug\n1;1;Handy klingelt;10", says="may give the offence", stored=1),
        totals(lines("Name;nach Runde 1;nach Runde 2", "{};{};{}", NAMES[:4], ONE, OTHER), refused=[0], says="which session"),
    ],
    "short rows that are data": [
        case("hands", "session,table,hand,value,winner,discarder\n" + "".join(f"Round 1,Table 1,{n},12,1,2\n" for n in range(1, 16)) + "Round 1,Table 1,16,,,", hands=16),
        seating("Round,Table,Seat,Player\nRound 1,Table 1,E,1\nRound 1,Table 1,S,2\nRound 1,Table 1,W,3\nRound 1,Table 1,N,", "123-"),
        players("Name\nAlba Finch\nBruno Heron\nPlayer 3\nPlayer 4\nOk", name=TWO + "|Player 3|Player 4|Ok"),
        players("Name,Country\nAlba Finch,NL\nBruno Heron,FR\nPlayer 3,", name=TWO + "|Player 3"),
        players("Name,Country\nAlba Finch,NL\nConfirmed,\nBruno Heron,FR", name=TWO, warned=[3]),
        players("Name\nAlba Finch\nBruno Heron\n\nAhmad bin Ismail\nCarla Ibis\nJan van t veld", stored=5),
        players("Name\nAlba Finch\nBruno Heron\n\nSiti anak Juna\nCarla Ibis\n\nUpdated by Kim", stored=4, says="“Siti anak Juna” stands alone"),
    ],
    "remarks that read like sums": [
        case("hands", "session,table,hand,value,winner,discarder,Remark\n1,1,1,12,1,2,\n1,1,2,30,3,2,check\n1,1,3,,,,check", hands=3),
        seating("session,table,E,S,W,N,Remark\n1,1,1,2,3,4,\n1,2,5,6,7,8,check"),
        totals("Round,Table,Player,Score,Remark\n1,1,1,120,check\n1,1,2,15,\n1,1,3,-45,\n1,1,4,-90,\n1,1,,0,check", totals=[ONE]),
        case("penalties", "session,player,points,note\n1,1,10,check", fouls=[("1", 1, "other", 10, "check")]),
    ],
    "titles that give no session": [
        case("penalties", "Round 2\nsession,player,offence,points\n1,1,other,10\n,5,other,10", fouls=[("1", 1, "other", 10, ""), ("5", None, "other", 10, "")]),
        case("penalties", "Penalties up to round 2\nplayer,offence,points\n5,other,10", fouls=[("5", None, "other", 10, "")], says="no session was taken"),
        case("penalties", "Penalties round 2\nplayer,offence,points\n5,other,10", fouls=[("5", 2, "other", 10, "")]),
        case("penalties", lambda: xlsx({"Table 1": [["session", "player", "offence", "points"], [1, 1, "other", 10], [1, 5, "other", 10]]}), stored=2),
        seating("Dutch Mahjong Tour 1\nTable,E,S,W,N\n1,1,2,3,4\n2,5,6,7,8", says="taken from “Dutch Mahjong Tour 1”"),
        seating("Round 2\nTable,E,S,W,N\n1,1,2,3,4\n2,5,6,7,8", choices={"session": 1}, says="says session 2, but session 1"),
    ],
    "names that only share a word": [
        totals(lines("Round,Table,Player,Name,Score", "1,1,{},{},{}", "1234", ("A. Finch", "Bruno Jong", "Piet Ibis", "Dario de Jay"), ONE), totals=[ONE], warned=[3, 4]),
        seating("Round,Table,E,S,W,N\n1,1,1 Alba Jong,2,3,4", "", refused=[2]),
    ],
    "figures beside totals": [
        totals(lines("Round,Table,Player,Score,Adjustment", "1,1,{},{},{}", "1234", ONE, (10, 10, 30, 0)), totals=[ONE], says="“Adjustment” was passed over"),
        totals(lines("Round,Table,Player,Score,Late fee", "1,1,{},{},{}", "1234", ONE, (10, "", "", "")), totals=[ONE], says="“Late fee” was passed over"),
    ],
    "guesses about players": [
        players("Name,Club\nNew Zealand,\nAlba Finch,Owls\nBruno Heron,Owls\nCarla Ibis,Owls\nLate entries,\nElke Kite,Owls\nTotal,", stored=7, warned=[2, 6, 8]),
        players("Name,Team\nAlba Finch,Solo\nBruno Heron,000", team="|", says="none: “Solo”, “000”"),
        players("Name,Team\nAlba Finch,Solo\nBruno Heron,-", team="Solo|", choices={"as_written": True}),
        players("Team,Name\nOwls,\n,Alba Finch\n,Bruno Heron\n\n,Carla Ibis", team="Owls|Owls|", warned=[6]),
        players("Name,Country\nAlba Finch,N\nBruno Heron,French\nCarla Ibis,Congolese", country="NO|FR|CD", says="“N” = Norway, “Congolese” ="),
    ],
    "players with no team below one who has": [
        players(lines("number,name,team,struck", "{},{},{},no", "1234", NAMES[:4], ("Owls", "", "", "")), team="Owls|||"),
        players(lines("Name,Team", "{},{}", NAMES[:4], ("Owls", "", "", "")), team="Owls|||", choices={"as_written": True}),
    ],
}
# fmt: on


@pytest.mark.parametrize(
    "one",
    [
        pytest.param(one, id=f"{kind} {place}")
        for kind, cases in KINDS.items()
        for place, one in enumerate(cases, 1)
    ],
)
def test_it_has_its_right_outcome(one):
    check(one)
