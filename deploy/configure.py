"""Write .env, with new secrets, and a first settings file. It needs only Python's own library."""

import argparse
import os
import secrets
from base64 import urlsafe_b64encode
from pathlib import Path

# In hex, which needs no quoting in a URL or a shell.
SECRETS = (
    "AIRFLOW_ADMIN_PASSWORD",
    "AIRFLOW_DATABASE_PASSWORD",
    "API_SECRET",
    "CONSOLE_PASSWORD",
    "JWT_SECRET",
    "MYSQL_ROOT_PASSWORD",
    "REDIS_PASSWORD",
    "S3_SECRET",
    "WAREHOUSE_PASSWORD",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path, help="the folder that holds the documents")
    archive = parser.parse_args().archive.resolve()
    if not archive.is_dir():
        parser.error(f"{archive} is no folder")
    if {"'", "\n"} & set(str(archive)):
        parser.error("the archive's path may hold neither an apostrophe nor a line break")
    values = {
        "ARCHIVE": f"'{archive}'",
        "ARCHIVE_GROUP": archive.stat().st_gid,
        "FERNET_KEY": urlsafe_b64encode(secrets.token_bytes(32)).decode(),
        **{name: secrets.token_hex(32) for name in SECRETS},
    }
    try:
        Path(".env").touch(mode=0o600, exist_ok=False)
    except FileExistsError:
        parser.exit(1, ".env exists and stays as it is: new secrets would not fit the volumes.\n")
    Path(".env").write_text("".join(f"{name}={value}\n" for name, value in values.items()))

    os.umask(0o022)  # the containers' user must be able to read the settings
    settings = Path("settings/textspur.toml")
    if not settings.exists():
        settings.parent.mkdir(exist_ok=True)
        settings.write_text('[collections.theses]\nsource = "/archive"\n')
    print(f"Wrote .env. The collections are in {settings}, where the archive is /archive.")


if __name__ == "__main__":
    main()
