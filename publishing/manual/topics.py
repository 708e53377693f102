"""Which part of the manual a page's Help link opens."""

import re

from publishing.manual.files import CONTENTS

# By the start of the page's address, with * for the short name. The longest match wins.
TOPICS = {
    "/account/": "organiser/staff#passwords",
    "/address/": "organiser/hall#if-something-goes-wrong",
    "/manage/new/": "organiser/tournament",
    "/manage/new-club/": "club/club-nights",
    "/manage/people/": "federation/people",
    "/manage/rankings/": "federation/rankings",
    "/manage/restore/": "organiser/backups#go-back-to-a-backup",
    "/manage/tokens/": "api",
    "/mirrors/": "organiser/mirror",
    "/organisers/": "organiser/staff#let-others-make-tournaments",
    "/people/": "federation/people",
    "/rankings/": "federation/rankings",
    "/c/*/": "club/club-nights",
    "/t/*/desk/": "referee/desk",
    "/t/*/referee/": "referee/phone",
    "/t/*/manage/": "organiser/tournament",
    "/t/*/manage/announcements/": "organiser/hall#make-an-announcement",
    "/t/*/manage/backups/": "organiser/backups#keep-a-backup",
    "/t/*/manage/check-in/": "organiser/tournament#check-the-players-in",
    "/t/*/manage/export/": "organiser/files#export-a-list",
    "/t/*/manage/export/ema/": "organiser/files#send-the-ema-report",
    "/t/*/manage/final/": "organiser/tournament#close-the-tournament",
    "/t/*/manage/history/": "organiser/backups#undo-a-change",
    "/t/*/manage/import/": "organiser/files",
    "/t/*/manage/people/": "federation/people",
    "/t/*/manage/players/": "organiser/tournament#add-the-players",
    "/t/*/manage/players/id/": "organiser/changes",
    "/t/*/manage/players/tags/": "organiser/prizes#a-prize-for-newcomers-or-juniors",
    "/t/*/manage/printouts/": "organiser/printouts",
    "/t/*/manage/prizes/": "organiser/prizes",
    "/t/*/manage/sanctions/": "organiser/changes#deduct-points-or-disqualify",
    "/t/*/manage/screen/": "organiser/hall#put-up-the-screen",
    "/t/*/manage/seating/": "organiser/seating",
    "/t/*/manage/seating/groups/": "organiser/seating#play-in-groups",
    "/t/*/manage/seating/repair/": "organiser/seating#repair-the-seating",
    "/t/*/manage/seating/seeding/": "federation/rankings#seed-a-tournament",
    "/t/*/manage/sessions/": "organiser/tournament#run-a-session",
    "/t/*/manage/sessions/timetable/": "organiser/tournament#make-the-tournament",
    "/t/*/manage/settings/": "organiser/tournament#make-the-tournament",
    "/t/*/manage/settings/mirror/": "organiser/mirror",
    "/t/*/manage/sign-up/": "organiser/sign-up",
    "/t/*/manage/staff/": "organiser/staff",
    "/t/*/manage/staff/tokens/": "api",
    "/t/*/manage/web-space/": "club/web-space",
}


def topic_of(path: str) -> str:
    """The name of a page of the manual, and perhaps an anchor."""
    path = re.sub(r"^/([tc])/[^/]+/", r"/\1/*/", path)
    return TOPICS.get(max(filter(path.startswith, TOPICS), key=len, default=""), CONTENTS)
