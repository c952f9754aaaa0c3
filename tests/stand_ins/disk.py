"""Looking for data in the database's files, as someone with the disk could."""

from bot.store.database import DATABASE_FILE


def on_disk(data, wanted):
    return any(wanted in path.read_bytes() for path in data.glob(f"{DATABASE_FILE}*"))
