"""The star schema: tables, migrations, writes and queries."""
