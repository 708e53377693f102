"""Each page that can be posted to, and what a program uses in its place."""

# By the name of the page's route, the operations that do what its buttons do.
OPERATIONS = {
    # The site
    "hosts": "invite_organiser list_organisers list_organiser_links",
    "bar-host": "change_organiser",
    "cancel-invitation": "revoke_organiser_link",
    "hall-address": "get_hall_address choose_hall_address",
    "account-tokens": "list_account_tokens revoke_account_token",
    "job-stop": "stop_job",
    "new-tournament": "create_tournament",
    "new-demo": "create_demo",
    "restore": "restore_backup",
    # The referee and the desk
    "referee-entries": "put_hand put_deal insert_hand delete_hand add_penalty cancel_penalty "
    "draw_seats put_totals end_table resume_table confirm_table call_referee answer_call",
    "own-entries": "put_hand put_deal end_table call_referee",
    "penalty-new": "add_penalty",
    "penalty-cancel": "cancel_penalty",
    "mend-seats": "mend_seats mend_tables",
    "protests": "lodge_protest decide_protest",
    "reopen-table": "reopen_table",
    "table-code": "get_table_code renew_table_code",
    "table-judge": "judge_hand_at_table put_hand add_penalty",
    "table-deal-judge": "judge_deal_at_table put_deal",
    "desk-entry": "take_referral dismiss_referral",
    "leave-query": "leave_query",
    "desk-sheet": "put_sheet put_hand put_deal insert_hand delete_hand put_totals remove_totals",
    "desk-settle": "rule_on_totals confirm_lines confirm_table end_table resume_table reopen_table",
    "desk-check": "check_table",
    "desk-penalty": "add_penalty",
    # The organiser
    "hide": "hide_results",
    "reveal": "reveal_results",
    "final": "make_final reopen_tournament",
    "settings": "change_tournament",
    "rules": "take_rulebook change_rulebook",
    "delete-tournament": "delete_tournament delete_club",
    "add-player": "add_player",
    "change-player": "withdraw_player reinstate_player make_substitute remove_player",
    "player-details": "change_player",
    "player-details-by-id": "change_player",
    "ema-names": "change_player",
    "draw-numbers": "draw_numbers",
    "manage-teams": "rename_team remove_team",
    "tags": "tag_players",
    "check-in": "check_in",
    "take-back-check-in": "check_in",
    "absent": "withdraw_absent",
    "add-session": "add_session",
    "remove-session": "remove_session",
    "manage-timetable": "change_session lay_out_timetable add_break",
    "break": "change_break remove_break",
    "publish-session": "publish_session",
    "unpublish-session": "unpublish_session",
    "start-session": "start_session",
    "pause-session": "pause_session",
    "resume-session": "resume_session",
    "end-session": "end_session",
    "move-gong": "move_gong",
    "extra-time": "change_table",
    "finish-tables": "end_tables",
    "bye": "give_bye take_bye",
    "add-table": "add_table",
    "run-seat": "seat_substitute add_penalty",
    "sanctions": "add_penalty",
    "announcements": "announce take_down_announcement",
    "staff": "list_join_links make_join_link revoke_join_link",
    "staff-member": "change_member remove_member",
    "tokens": "add_token revoke_token",
    "import": "import_file",
    "undo": "undo",
    "backups": "list_backups make_backup replace_from_file set_backup_folder",
    "backup": "get_backup",
    "backup-kept": "get_backup_file",
    "backup-restore": "go_back_to_backup",
    # Seating
    "seating": "schedule",
    "seating-at-once": "schedule",
    "seating-publish": "publish_session",
    "seating-wishes": "add_wish drop_wish",
    "seating-groups": "move_to_group remove_groups",
    "seating-add-sessions": "add_missing_sessions",
    "seating-repair": "repair_seating",
    "seating-session": "schedule choose_method clear_seating",
    "seating-swap": "swap",
    "seating-tie": "decide_ties",
    "seating-rerank": "rerank_seating keep_seating",
    "seating-changes": "list_seat_changes",
    "seeding": "list_seeding_sources seed_tournament remove_seeding",
    # Prizes and paper
    "screen-controls": "start_prize_giving reveal_prize call_prize take_back_prize "
    "end_prize_giving",
    "manage-prizes": "change_prize_settings publish_prizes change_prize_category decide_prize",
    "add-prize-category": "add_prize_category",
    "prize-category": "change_prize_category remove_prize_category",
    "printouts": "order_printout list_due_printouts list_outdated_printouts",
    "printout-dismiss": "dismiss_printout",
    "logo": "get_logo set_logo remove_logo",
    "site-export": "export_static_site",
    # Sign-up
    "sign-up": "sign_up",
    "sign-up-lost": "send_lost_link",
    "sign-up-entry": "change_own_registration confirm_own_registration withdraw_own_registration "
    "rejoin_own_registration erase_own_registration",
    "sign-up-decide": "approve_registration accept_registration withdraw_registration "
    "decline_registration rejoin_registration confirm_registration add_registration "
    "merge_registration change_registration mark_team_paid erase_registration",
    "sign-up-person": "change_registration",
    "sign-up-settings": "set_up_sign_up remove_sign_up",
    "sign-up-questions": "set_up_sign_up",
    "sign-up-write": "write_to_entrants send_mail_again",
    # Clubs
    "new-club": "create_club",
    "new-demo-club": "create_demo",
    "club-play": "add_club_member add_club_game",
    "club-attendance": "get_club_night note_club_attendance",
    "club-tables": "mix_club_tables start_club_tables",
    "club-play-game": "change_club_game remove_club_game end_table resume_table remove_totals",
    "club-pad-entries": "put_hand put_deal add_penalty",
    "club-manage": "get_club_code renew_club_code",
    "club-members": "add_club_member change_club_member remove_club_member",
    "club-new-season": "add_season",
    "club-season": "change_season remove_season",
    "club-files": "import_club_games",
    "club-settings": "change_club",
    # People and rankings
    "manage-people": "list_people list_duplicate_people",
    "manage-person": "change_person merge_person part_person anonymise_person",
    "people": "link_players",
    "player-person": "list_known_people link_player",
    "manage-rankings": "create_ranking list_deleted_rankings restore_ranking",
    "manage-ranking": "count_tournament import_into_ranking undo_ranking_change",
    "ranking-settings": "change_ranking delete_ranking",
    "new-ranked-event": "add_past_event",
    "manage-ranked-event": "change_ranked_event remove_ranked_event add_ranked_result "
    "set_ranked_places remove_ranked_result",
    # Other sites
    "mirrors": "invite_mirror fetch_tournament list_site_mirror_codes revoke_site_mirror_code",
    "mirror": "start_mirror stop_mirror add_mirror_code revoke_mirror_code hand_over_tournament "
    "take_over_tournament remove_copy clear_mirror_leftovers set_public_address",
    "webspace": "set_up_web_space stop_web_space accept_web_space_host upload_to_web_space "
    "remove_from_web_space",
}

# Why these have no operation.
REASONS = {
    "It lets a browser in or out, and a program has a token.": (
        "sign-in sign-out welcome opened join club-join club-join-by-code"
    ),
    "It sets a password, which no token may do.": "account new-password",
    "It sets a browser's language, and a program sends Accept-Language.": "language",
    "Only the browser that deleted it knows its backup. A program restores a file.": "undelete",
    "It is what two sites say to each other.": "mirror-endpoint",
    "It changes nothing, whatever is posted.": (
        "dashboard staff-home manage players sessions run-session seating-found history rulings "
        "referee-table desk desk-sums staff-events sign-up-sent club-seasons"
    ),
}

# Services that pages call and the API does not, each with the one that does the same for it.
SERVICES = {
    "organising.services.seats.publish_session": "organising.seating.services.publish",
    "scoring.services.sheets.rule_on_query": "scoring.services.totals.rule_on_totals",
    "clubs.services.corrections.mend_game": "clubs.services.corrections.change_players",
    "windround.plugins.mcr.judge.services.record_win": "scoring.services.hands.save_hand",
    "windround.plugins.mcr.judge.services.record_false_hu": "scoring.services.rulings.give_penalty",
}
