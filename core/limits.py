"""Every limit that a user can meet is stated here. Past one, the refusal names it."""

MIB = 1024 * 1024

FILE_BYTES = 20 * MIB
UNPACKED_BYTES = 200 * MIB
ARCHIVE_FILES = 60_000
TABLE_COLUMNS = 1_000
TYPED_CHARACTERS = 20_000

GRID_DECKS = 200
MATCH_DECKS = 6

COPIES = 9_999
DEDUP_LISTS = 50_000
DEDUP_LIST_CARDS = 1_000
DEDUP_CARDS = 10_000_000
META_MATCHES = 250_000
META_ARCHETYPES = 100  # Smaller ones go to Other.
NAME_RULES = 100
COLLECTION_ROWS = 200_000
WORKBOOK_CELLS = 1_500_000  # Filled ones. A workbook is far slower to read than the same table as CSV.
MULLIGAN_DECK_CARDS = 300

SHEET_CARDS = 300  # A larger list gets no picture, and with no format it is taken for a collection.
COMBOS = 1_000_000
COMBO_CARDS = 50
BULK_FILE_BYTES = 4_096 * MIB  # Of one download from Scryfall or Commander Spellbook.

BREW_LISTS = 6_000  # Of more, /brew learns from the newest.
AROUND_CARDS = 12
RULES = 200
RULE_NESTING = 20

JOB_SECONDS = 60
SOLVER_SECONDS = 50  # Leaves time to write the report before the job is killed.
QUICK_SIZE = 64 * 1024  # The largest job for the quick queue. See Request.job_size.
QUICK_CPU_SECONDS = 1.0  # A quick job that takes more starts again in the heavy queue.
JOBS_PER_USER = 2  # Running or waiting in the heavy queue.
QUICK_JOBS_PER_USER = 5
QUICK_PLACES = 500
HEAVY_PLACES = 150
QUEUE_SECONDS = 600  # Discord lets a reply be sent for 15 minutes.
UPLOAD_BYTES_IN_HAND = 400 * MIB

REPLY_BYTES = 2 * MIB
REPLY_DAYS = 7
REPLIES_PER_USER = 200

EXPORT_PART_BYTES = 8 * MIB
EXPORT_PART_UNPACKED_BYTES = 64 * MIB
EXPORT_MESSAGES = 4  # For one press. A user-installed bot may send only five follow-ups.

NAME_CHARACTERS = 60
SAVED_THINGS = 100
SAVED_BYTES = 10 * MIB
EVENT_LISTS = 2_000
EVENT_LIST_BYTES = 16 * 1024
EVENTS_PER_ORGANISER = 50
CO_ORGANISERS = 10
DEADLINE_DAYS = 366
PICK_MINUTES = 15
