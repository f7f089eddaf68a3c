"""Create the star schema."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import mysql

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "app_access",
        sa.Column(
            "access_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column("happened", sa.DateTime(), nullable=False),
        sa.Column("account", sa.String(length=255), nullable=False),
        sa.Column("action", sa.String(length=32), nullable=False),
        sa.Column("submission_key", sa.BigInteger(), nullable=True),
        sa.Column("source_key", sa.BigInteger(), nullable=True),
        sa.Column("detail", sa.String(length=255), nullable=True),
        sa.PrimaryKeyConstraint("access_id"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_index(op.f("ix_app_access_account"), "app_access", ["account"], unique=False)
    op.create_index(op.f("ix_app_access_source_key"), "app_access", ["source_key"], unique=False)
    op.create_index(
        op.f("ix_app_access_submission_key"), "app_access", ["submission_key"], unique=False
    )
    op.create_table(
        "app_account",
        sa.Column("account_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("name", sa.String(length=255), nullable=False),
        sa.Column("role", sa.String(length=32), nullable=False),
        sa.Column("password_hash", sa.String(length=255), nullable=True),
        sa.Column("airflow_user", sa.String(length=255), nullable=True),
        sa.PrimaryKeyConstraint("account_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_index(
        op.f("ix_app_account_airflow_user"), "app_account", ["airflow_user"], unique=True
    )
    op.create_table(
        "app_login_attempt",
        sa.Column(
            "attempt_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column("name_key", sa.BigInteger(), nullable=False),
        sa.Column("address_key", sa.BigInteger(), nullable=False),
        sa.Column("happened", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("attempt_id"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_index(
        op.f("ix_app_login_attempt_happened"), "app_login_attempt", ["happened"], unique=False
    )
    op.create_table(
        "app_order",
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("form_key", sa.BigInteger(), nullable=False),
        sa.Column("placed", sa.DateTime(), nullable=False),
        sa.Column("status", sa.String(length=32), nullable=False),
        sa.Column("completed", sa.DateTime(), nullable=True),
        sa.Column("pages", sa.Integer(), nullable=False),
        sa.Column("page_cents", sa.Integer(), nullable=False),
        sa.Column("fee_cents", sa.Integer(), nullable=False),
        sa.Column("currency", sa.String(length=3), nullable=False),
        sa.PrimaryKeyConstraint("number"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_index(op.f("ix_app_order_form_key"), "app_order", ["form_key"], unique=True)
    op.create_index(op.f("ix_app_order_placed"), "app_order", ["placed"], unique=False)
    op.create_table(
        "app_order_sender",
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("address_key", sa.BigInteger(), nullable=False),
        sa.Column("happened", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("number"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "app_report",
        sa.Column("report_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("submission_key", sa.BigInteger(), nullable=False),
        sa.Column("issued", sa.DateTime(), nullable=False),
        sa.Column("issued_by", sa.String(length=255), nullable=False),
        sa.Column("language", sa.String(length=32), nullable=False),
        sa.Column("is_pseudonymised", sa.Boolean(), nullable=False),
        sa.Column("share", sa.Double(), nullable=True),
        sa.PrimaryKeyConstraint("report_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_index(
        op.f("ix_app_report_submission_key"), "app_report", ["submission_key"], unique=False
    )
    op.create_table(
        "app_setting",
        sa.Column("name", sa.String(length=32), autoincrement=False, nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "dim_application",
        sa.Column("application_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("name", sa.String(length=255), nullable=True),
        sa.Column("version", sa.String(length=255), nullable=True),
        sa.Column("producer", sa.String(length=255), nullable=True),
        sa.PrimaryKeyConstraint("application_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "dim_collection",
        sa.Column("collection_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("name", sa.String(length=255), nullable=False),
        sa.Column("kind", sa.String(length=32), nullable=False),
        sa.Column("ocr_language", sa.String(length=255), nullable=True),
        sa.PrimaryKeyConstraint("collection_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "dim_course",
        sa.Column("course_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("name", sa.String(length=255), nullable=False),
        sa.PrimaryKeyConstraint("course_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "dim_date",
        sa.Column("date_key", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("date", sa.Date(), nullable=False),
        sa.Column("year", sa.Integer(), nullable=False),
        sa.Column("month", sa.Integer(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("weekday", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("date_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "dim_entity",
        sa.Column("entity_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("kind", sa.String(length=32), nullable=False),
        sa.Column("name", sa.String(length=255), nullable=False),
        sa.PrimaryKeyConstraint("entity_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "dim_flag",
        sa.Column("flag_key", sa.String(length=32), autoincrement=False, nullable=False),
        sa.Column("may_mean", sa.Text(), nullable=False),
        sa.Column("harmless", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("flag_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "dim_language",
        sa.Column("language_key", sa.String(length=8), autoincrement=False, nullable=False),
        sa.Column("name", sa.String(length=255), nullable=False),
        sa.Column("readability_index", sa.String(length=32), nullable=True),
        sa.PrimaryKeyConstraint("language_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "dim_person",
        sa.Column("person_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("name", sa.String(length=255), nullable=False),
        sa.PrimaryKeyConstraint("person_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "dim_semester",
        sa.Column("semester_key", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.String(length=32), nullable=False),
        sa.Column("season", sa.String(length=32), nullable=False),
        sa.Column("year", sa.Integer(), nullable=False),
        sa.Column("start_date", sa.Date(), nullable=False),
        sa.Column("end_date", sa.Date(), nullable=False),
        sa.PrimaryKeyConstraint("semester_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "dim_submitter",
        sa.Column("submitter_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("identifier", sa.String(length=255), nullable=True),
        sa.Column("name", sa.String(length=255), nullable=True),
        sa.PrimaryKeyConstraint("submitter_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "etl_change",
        sa.Column("change_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("submission_key", sa.BigInteger(), nullable=False),
        sa.Column("document_key", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("change_id"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "etl_correction",
        sa.Column("sha256", sa.String(length=64), autoincrement=False, nullable=False),
        sa.Column("frame", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("correction", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("sha256", "frame"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "etl_cursor",
        sa.Column("name", sa.String(length=64), autoincrement=False, nullable=False),
        sa.Column("change_id", sa.BigInteger(), server_default="0", nullable=False),
        sa.PrimaryKeyConstraint("name"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "etl_erasure",
        sa.Column("submission_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("document_key", sa.BigInteger(), nullable=True),
        sa.Column("sha256", sa.String(length=64), nullable=True),
        sa.PrimaryKeyConstraint("submission_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "etl_given",
        sa.Column("file_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("labels", sa.Text().with_variant(mysql.MEDIUMTEXT(), "mysql"), nullable=False),
        sa.Column("source_collection_key", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("file_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "etl_replaced",
        sa.Column("submission_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("sha256", sa.String(length=64), nullable=False),
        sa.PrimaryKeyConstraint("submission_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "etl_run",
        sa.Column("run_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("name", sa.String(length=255), nullable=False),
        sa.Column("started", sa.DateTime(), nullable=False),
        sa.Column("finished", sa.DateTime(), nullable=True),
        sa.Column("succeeded", sa.Boolean(), nullable=True),
        sa.Column("summary", sa.JSON(), nullable=True),
        sa.PrimaryKeyConstraint("run_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "etl_segment",
        sa.Column("name", sa.String(length=32), autoincrement=False, nullable=False),
        sa.Column("recipe", sa.String(length=32), nullable=False),
        sa.Column("bytes", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "etl_tombstone",
        sa.Column("mark_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("owner_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("erased", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("mark_key", "owner_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "fact_decision",
        sa.Column("file_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("source_file_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("position", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("verdict", sa.String(length=32), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("decided_by", sa.String(length=255), nullable=False),
        sa.Column("decided", sa.DateTime(), nullable=False),
        sa.Column("quoted", sa.Text().with_variant(mysql.MEDIUMTEXT(), "mysql"), nullable=False),
        sa.PrimaryKeyConstraint("file_key", "source_file_key", "position"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_index(
        op.f("ix_fact_decision_source_file_key"), "fact_decision", ["source_file_key"], unique=False
    )
    op.create_table(
        "app_credential",
        sa.Column("secret_hash", sa.String(length=64), autoincrement=False, nullable=False),
        sa.Column("account_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("kind", sa.String(length=32), nullable=False),
        sa.Column("label", sa.String(length=255), nullable=False),
        sa.Column("created", sa.DateTime(), nullable=False),
        sa.Column("expires", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["account_key"], ["app_account.account_key"], name=op.f("fk_app_credential_account_key")
        ),
        sa.PrimaryKeyConstraint("secret_hash"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_index(
        op.f("ix_app_credential_account_key"), "app_credential", ["account_key"], unique=False
    )
    op.create_table(
        "app_grant",
        sa.Column("account_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("target_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("scope", sa.String(length=32), nullable=False),
        sa.Column("name", sa.String(length=255), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_key"],
            ["app_account.account_key"],
            name=op.f("fk_app_grant_account_key"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("account_key", "target_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "app_order_customer",
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.String(length=255), nullable=False),
        sa.Column("email", sa.String(length=255), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["number"],
            ["app_order.number"],
            name=op.f("fk_app_order_customer_number"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("number"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "app_order_page",
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("position", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("collection_key", sa.BigInteger(), nullable=False),
        sa.Column("page_key", sa.BigInteger(), nullable=False),
        sa.Column("article_key", sa.BigInteger(), nullable=False),
        sa.Column("dossier", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("page", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["number"],
            ["app_order.number"],
            name=op.f("fk_app_order_page_number"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("number", "position"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "app_public_collection",
        sa.Column("collection_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(
            ["collection_key"],
            ["dim_collection.collection_key"],
            name=op.f("fk_app_public_collection_collection_key"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("collection_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "app_report_file",
        sa.Column("report_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("submission_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("needs_grant", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["report_key"],
            ["app_report.report_key"],
            name=op.f("fk_app_report_file_report_key"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("report_key", "submission_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_index(
        op.f("ix_app_report_file_submission_key"),
        "app_report_file",
        ["submission_key"],
        unique=False,
    )
    op.create_table(
        "dim_document",
        sa.Column("document_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("sha256", sa.String(length=64), nullable=False),
        sa.Column("format", sa.String(length=32), nullable=False),
        sa.Column("pages", sa.Integer(), nullable=True),
        sa.Column("title", sa.Text(), nullable=True),
        sa.Column("subject", sa.Text(), nullable=True),
        sa.Column("keywords", sa.Text(), nullable=True),
        sa.Column("doi", sa.Text(), nullable=True),
        sa.Column("company", sa.Text(), nullable=True),
        sa.Column("template", sa.Text(), nullable=True),
        sa.Column("title_source", sa.String(length=32), nullable=True),
        sa.Column("application_key", sa.BigInteger(), autoincrement=False, nullable=True),
        sa.Column("created", sa.DateTime(), nullable=True),
        sa.Column("modified", sa.DateTime(), nullable=True),
        sa.Column("printed", sa.DateTime(), nullable=True),
        sa.Column("created_date_key", sa.Integer(), autoincrement=False, nullable=True),
        sa.Column("modified_date_key", sa.Integer(), autoincrement=False, nullable=True),
        sa.Column("editing_seconds", sa.BigInteger(), nullable=True),
        sa.Column("revision_count", sa.BigInteger(), nullable=True),
        sa.Column("metadata", sa.JSON(), nullable=False),
        sa.Column("extraction", sa.String(length=32), nullable=False),
        sa.ForeignKeyConstraint(
            ["application_key"],
            ["dim_application.application_key"],
            name=op.f("fk_dim_document_application_key"),
        ),
        sa.ForeignKeyConstraint(
            ["created_date_key"],
            ["dim_date.date_key"],
            name=op.f("fk_dim_document_created_date_key"),
        ),
        sa.ForeignKeyConstraint(
            ["modified_date_key"],
            ["dim_date.date_key"],
            name=op.f("fk_dim_document_modified_date_key"),
        ),
        sa.PrimaryKeyConstraint("document_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "dim_dossier",
        sa.Column("dossier_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("collection_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("name", sa.String(length=255), nullable=False),
        sa.Column("is_renamed", sa.Boolean(), nullable=False),
        sa.Column("path", sa.Text().with_variant(mysql.MEDIUMTEXT(), "mysql"), nullable=False),
        sa.Column("location", sa.Text().with_variant(mysql.MEDIUMTEXT(), "mysql"), nullable=False),
        sa.ForeignKeyConstraint(
            ["collection_key"],
            ["dim_collection.collection_key"],
            name=op.f("fk_dim_dossier_collection_key"),
        ),
        sa.PrimaryKeyConstraint("dossier_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "etl_source",
        sa.Column("source_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("collection_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("pattern", sa.Text(), nullable=True),
        sa.Column("manifest", sa.Text(), nullable=True),
        sa.Column("is_configured", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["collection_key"],
            ["dim_collection.collection_key"],
            name=op.f("fk_etl_source_collection_key"),
        ),
        sa.PrimaryKeyConstraint("source_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "bridge_document_person",
        sa.Column("document_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("person_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("role", sa.String(length=32), autoincrement=False, nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["document_key"],
            ["dim_document.document_key"],
            name=op.f("fk_bridge_document_person_document_key"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["person_key"],
            ["dim_person.person_key"],
            name=op.f("fk_bridge_document_person_person_key"),
        ),
        sa.PrimaryKeyConstraint("document_key", "person_key", "role"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_index(
        op.f("ix_bridge_document_person_person_key"),
        "bridge_document_person",
        ["person_key"],
        unique=False,
    )
    op.create_table(
        "etl_deep",
        sa.Column("document_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("extraction", sa.String(length=32), nullable=False),
        sa.Column("recipe", sa.String(length=32), nullable=False),
        sa.Column("sentences", sa.Integer(), nullable=False),
        sa.Column("segment", sa.String(length=32), nullable=True),
        sa.Column("is_aligned", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["document_key"],
            ["dim_document.document_key"],
            name=op.f("fk_etl_deep_document_key"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("document_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "etl_dossier",
        sa.Column("dossier_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("location_key", sa.BigInteger(), nullable=False),
        sa.Column("stamp", sa.String(length=32), nullable=False),
        sa.Column("recipe", sa.String(length=32), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("contents", sa.Text().with_variant(mysql.MEDIUMTEXT(), "mysql"), nullable=False),
        sa.ForeignKeyConstraint(
            ["dossier_key"],
            ["dim_dossier.dossier_key"],
            name=op.f("fk_etl_dossier_dossier_key"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("dossier_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_index(
        op.f("ix_etl_dossier_location_key"), "etl_dossier", ["location_key"], unique=False
    )
    op.create_table(
        "etl_screening",
        sa.Column("document_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("extraction", sa.String(length=32), nullable=False),
        sa.Column("is_aligned", sa.Boolean(), nullable=False),
        sa.Column("is_complete", sa.Boolean(), nullable=False),
        sa.Column("is_due", sa.Boolean(), nullable=False),
        sa.Column("causes", sa.Integer(), nullable=False),
        sa.Column(
            "watched", sa.LargeBinary().with_variant(mysql.MEDIUMBLOB(), "mysql"), nullable=True
        ),
        sa.ForeignKeyConstraint(
            ["document_key"],
            ["dim_document.document_key"],
            name=op.f("fk_etl_screening_document_key"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("document_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_index(op.f("ix_etl_screening_is_due"), "etl_screening", ["is_due"], unique=False)
    op.create_table(
        "fact_aside",
        sa.Column("document_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("kind", sa.String(length=32), autoincrement=False, nullable=False),
        sa.Column("position", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("text", sa.Text().with_variant(mysql.MEDIUMTEXT(), "mysql"), nullable=False),
        sa.ForeignKeyConstraint(
            ["document_key"],
            ["dim_document.document_key"],
            name=op.f("fk_fact_aside_document_key"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("document_key", "kind", "position"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "fact_chunk",
        sa.Column("document_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("chunk_index", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("start_offset", sa.Integer(), nullable=False),
        sa.Column("end_offset", sa.Integer(), nullable=False),
        sa.Column("overlap", sa.Integer(), nullable=False),
        sa.Column("first_page", sa.Integer(), nullable=True),
        sa.Column("last_page", sa.Integer(), nullable=True),
        sa.Column("section", sa.String(length=255), nullable=True),
        sa.Column("role", sa.String(length=32), nullable=False),
        sa.Column("language_key", sa.String(length=8), autoincrement=False, nullable=False),
        sa.Column("sentence_count", sa.Integer(), nullable=False),
        sa.Column("token_count", sa.Integer(), nullable=False),
        sa.Column("unique_token_count", sa.Integer(), nullable=False),
        sa.Column("char_count", sa.Integer(), nullable=False),
        sa.Column("punctuation_count", sa.Integer(), nullable=False),
        sa.Column("unique_token_ratio", sa.Double(), nullable=True),
        sa.Column("mean_word_length", sa.Double(), nullable=True),
        sa.Column("mean_sentence_length", sa.Double(), nullable=True),
        sa.Column("written_word_count", sa.Integer(), nullable=False),
        sa.Column("written_sentence_count", sa.Integer(), nullable=False),
        sa.Column("written_char_count", sa.Integer(), nullable=False),
        sa.Column("written_punctuation_count", sa.Integer(), nullable=False),
        sa.Column("written_mean_word_length", sa.Double(), nullable=True),
        sa.Column("written_mean_sentence_length", sa.Double(), nullable=True),
        sa.Column("readability", sa.Double(), nullable=True),
        sa.Column("top_words", sa.JSON(), nullable=False),
        sa.Column("top_bigrams", sa.JSON(), nullable=False),
        sa.Column("top_trigrams", sa.JSON(), nullable=False),
        sa.Column("text", sa.Text().with_variant(mysql.MEDIUMTEXT(), "mysql"), nullable=False),
        sa.Column("sentences", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["document_key"],
            ["dim_document.document_key"],
            name=op.f("fk_fact_chunk_document_key"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["language_key"], ["dim_language.language_key"], name=op.f("fk_fact_chunk_language_key")
        ),
        sa.PrimaryKeyConstraint("document_key", "chunk_index"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "fact_document",
        sa.Column("document_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("chunk_count", sa.Integer(), nullable=False),
        sa.Column("language_key", sa.String(length=8), autoincrement=False, nullable=False),
        sa.Column("sentence_count", sa.Integer(), nullable=False),
        sa.Column("token_count", sa.Integer(), nullable=False),
        sa.Column("unique_token_count", sa.Integer(), nullable=False),
        sa.Column("char_count", sa.Integer(), nullable=False),
        sa.Column("punctuation_count", sa.Integer(), nullable=False),
        sa.Column("unique_token_ratio", sa.Double(), nullable=True),
        sa.Column("mean_word_length", sa.Double(), nullable=True),
        sa.Column("mean_sentence_length", sa.Double(), nullable=True),
        sa.Column("written_word_count", sa.Integer(), nullable=False),
        sa.Column("written_sentence_count", sa.Integer(), nullable=False),
        sa.Column("written_char_count", sa.Integer(), nullable=False),
        sa.Column("written_punctuation_count", sa.Integer(), nullable=False),
        sa.Column("written_mean_word_length", sa.Double(), nullable=True),
        sa.Column("written_mean_sentence_length", sa.Double(), nullable=True),
        sa.Column("readability", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(
            ["document_key"],
            ["dim_document.document_key"],
            name=op.f("fk_fact_document_document_key"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["language_key"],
            ["dim_language.language_key"],
            name=op.f("fk_fact_document_language_key"),
        ),
        sa.PrimaryKeyConstraint("document_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "fact_flag",
        sa.Column("document_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("flag_key", sa.String(length=32), autoincrement=False, nullable=False),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.Column("pages", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["document_key"],
            ["dim_document.document_key"],
            name=op.f("fk_fact_flag_document_key"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["flag_key"], ["dim_flag.flag_key"], name=op.f("fk_fact_flag_flag_key")
        ),
        sa.PrimaryKeyConstraint("document_key", "flag_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "fact_ngram",
        sa.Column("document_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("n", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("extreme", sa.String(length=32), autoincrement=False, nullable=False),
        sa.Column("ngram_rank", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("ngram", sa.Text(), nullable=False),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["document_key"],
            ["dim_document.document_key"],
            name=op.f("fk_fact_ngram_document_key"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("document_key", "n", "extreme", "ngram_rank"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "fact_passage",
        sa.Column("document_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("other_document_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("passage_index", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("kind", sa.String(length=32), nullable=False),
        sa.Column("start_offset", sa.Integer(), nullable=False),
        sa.Column("end_offset", sa.Integer(), nullable=False),
        sa.Column("first_page", sa.Integer(), nullable=True),
        sa.Column("last_page", sa.Integer(), nullable=True),
        sa.Column("other_start_offset", sa.Integer(), nullable=False),
        sa.Column("other_end_offset", sa.Integer(), nullable=False),
        sa.Column("other_first_page", sa.Integer(), nullable=True),
        sa.Column("other_last_page", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["document_key"],
            ["dim_document.document_key"],
            name=op.f("fk_fact_passage_document_key"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["other_document_key"],
            ["dim_document.document_key"],
            name=op.f("fk_fact_passage_other_document_key"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("document_key", "other_document_key", "passage_index"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_index(
        op.f("ix_fact_passage_other_document_key"),
        "fact_passage",
        ["other_document_key"],
        unique=False,
    )
    op.create_table(
        "fact_submission",
        sa.Column("submission_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("file_key", sa.BigInteger(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("is_current", sa.Boolean(), nullable=False),
        sa.Column("collection_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("path", sa.Text().with_variant(mysql.MEDIUMTEXT(), "mysql"), nullable=False),
        sa.Column("dossier", sa.Text().with_variant(mysql.MEDIUMTEXT(), "mysql"), nullable=False),
        sa.Column("document_key", sa.BigInteger(), autoincrement=False, nullable=True),
        sa.Column("semester_key", sa.Integer(), autoincrement=False, nullable=True),
        sa.Column("course_key", sa.BigInteger(), autoincrement=False, nullable=True),
        sa.Column("submitted_date_key", sa.Integer(), autoincrement=False, nullable=True),
        sa.Column("submitted", sa.DateTime(), nullable=True),
        sa.Column("status", sa.String(length=32), nullable=False),
        sa.Column("reason", sa.String(length=32), nullable=True),
        sa.Column("detail", sa.Text(), nullable=True),
        sa.Column("bytes", sa.BigInteger(), nullable=False),
        sa.Column("sha256", sa.String(length=64), nullable=True),
        sa.Column("run_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("external_id", sa.String(length=255), nullable=True),
        sa.Column("extras", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("location", sa.Text().with_variant(mysql.MEDIUMTEXT(), "mysql"), nullable=False),
        sa.Column("location_key", sa.BigInteger(), nullable=False),
        sa.Column("stamp", sa.String(length=255), nullable=False),
        sa.Column("labels", sa.Text().with_variant(mysql.MEDIUMTEXT(), "mysql"), nullable=False),
        sa.Column("recipe", sa.String(length=32), nullable=False),
        sa.ForeignKeyConstraint(
            ["collection_key"],
            ["dim_collection.collection_key"],
            name=op.f("fk_fact_submission_collection_key"),
        ),
        sa.ForeignKeyConstraint(
            ["course_key"], ["dim_course.course_key"], name=op.f("fk_fact_submission_course_key")
        ),
        sa.ForeignKeyConstraint(
            ["document_key"],
            ["dim_document.document_key"],
            name=op.f("fk_fact_submission_document_key"),
        ),
        sa.ForeignKeyConstraint(
            ["run_key"], ["etl_run.run_key"], name=op.f("fk_fact_submission_run_key")
        ),
        sa.ForeignKeyConstraint(
            ["semester_key"],
            ["dim_semester.semester_key"],
            name=op.f("fk_fact_submission_semester_key"),
        ),
        sa.ForeignKeyConstraint(
            ["submitted_date_key"],
            ["dim_date.date_key"],
            name=op.f("fk_fact_submission_submitted_date_key"),
        ),
        sa.PrimaryKeyConstraint("submission_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_index(
        op.f("ix_fact_submission_course_key"), "fact_submission", ["course_key"], unique=False
    )
    op.create_index(
        op.f("ix_fact_submission_document_key"), "fact_submission", ["document_key"], unique=False
    )
    op.create_index(
        op.f("ix_fact_submission_external_id"), "fact_submission", ["external_id"], unique=False
    )
    op.create_index(
        op.f("ix_fact_submission_file_key"), "fact_submission", ["file_key"], unique=False
    )
    op.create_index(
        op.f("ix_fact_submission_location_key"), "fact_submission", ["location_key"], unique=False
    )
    op.create_index(
        "ix_fact_submission_outcome", "fact_submission", ["status", "reason"], unique=False
    )
    op.create_table(
        "fact_trace",
        sa.Column("document_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("trace_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("kind", sa.String(length=32), nullable=False),
        sa.Column("value", sa.String(length=255), nullable=False),
        sa.ForeignKeyConstraint(
            ["document_key"],
            ["dim_document.document_key"],
            name=op.f("fk_fact_trace_document_key"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("document_key", "trace_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_index(op.f("ix_fact_trace_trace_key"), "fact_trace", ["trace_key"], unique=False)
    op.create_table(
        "bridge_submission_submitter",
        sa.Column("submission_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("submitter_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(
            ["submission_key"],
            ["fact_submission.submission_key"],
            name=op.f("fk_bridge_submission_submitter_submission_key"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["submitter_key"],
            ["dim_submitter.submitter_key"],
            name=op.f("fk_bridge_submission_submitter_submitter_key"),
        ),
        sa.PrimaryKeyConstraint("submission_key", "submitter_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_index(
        op.f("ix_bridge_submission_submitter_submitter_key"),
        "bridge_submission_submitter",
        ["submitter_key"],
        unique=False,
    )
    op.create_table(
        "etl_article_page",
        sa.Column("submission_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("sha256", sa.String(length=64), nullable=False),
        sa.Column("frame", sa.Integer(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(
            ["submission_key"],
            ["fact_submission.submission_key"],
            name=op.f("fk_etl_article_page_submission_key"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("submission_key", "sha256", "frame"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_index(
        op.f("ix_etl_article_page_sha256"), "etl_article_page", ["sha256"], unique=False
    )
    op.create_table(
        "etl_enrichment",
        sa.Column("document_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("job", sa.String(length=32), autoincrement=False, nullable=False),
        sa.Column("recipe", sa.String(length=32), nullable=False),
        sa.ForeignKeyConstraint(
            ["document_key"],
            ["fact_document.document_key"],
            name=op.f("fk_etl_enrichment_document_key"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("document_key", "job"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "fact_article",
        sa.Column("submission_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("dossier_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("title", sa.Text(), nullable=True),
        sa.Column("newspaper", sa.String(length=255), nullable=True),
        sa.Column("published", sa.Date(), nullable=True),
        sa.Column("is_short_note", sa.Boolean(), nullable=False),
        sa.Column("has_title_region", sa.Boolean(), nullable=False),
        sa.Column("page_count", sa.Integer(), nullable=False),
        sa.Column("recipe", sa.String(length=32), nullable=False),
        sa.ForeignKeyConstraint(
            ["dossier_key"], ["dim_dossier.dossier_key"], name=op.f("fk_fact_article_dossier_key")
        ),
        sa.ForeignKeyConstraint(
            ["submission_key"],
            ["fact_submission.submission_key"],
            name=op.f("fk_fact_article_submission_key"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("submission_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_index(
        op.f("ix_fact_article_dossier_key"), "fact_article", ["dossier_key"], unique=False
    )
    op.create_table(
        "fact_entity",
        sa.Column("document_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("chunk_index", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("entity_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("mentions", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["document_key", "chunk_index"],
            ["fact_chunk.document_key", "fact_chunk.chunk_index"],
            name=op.f("fk_fact_entity_document_key"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["entity_key"], ["dim_entity.entity_key"], name=op.f("fk_fact_entity_entity_key")
        ),
        sa.PrimaryKeyConstraint("document_key", "chunk_index", "entity_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_index(op.f("ix_fact_entity_entity_key"), "fact_entity", ["entity_key"], unique=False)
    op.create_table(
        "fact_finding",
        sa.Column("submission_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("source_submission_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("direction", sa.String(length=32), nullable=False),
        sa.Column("share", sa.Double(), nullable=False),
        sa.Column("own_share", sa.Double(), nullable=False),
        sa.Column("passages", sa.Integer(), nullable=False),
        sa.Column("is_identical", sa.Boolean(), nullable=False),
        sa.Column("traces", sa.JSON(), nullable=False),
        sa.Column("trace_weight", sa.Double(), nullable=False),
        sa.Column("review", sa.String(length=32), nullable=True),
        sa.ForeignKeyConstraint(
            ["source_submission_key"],
            ["fact_submission.submission_key"],
            name=op.f("fk_fact_finding_source_submission_key"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["submission_key"],
            ["fact_submission.submission_key"],
            name=op.f("fk_fact_finding_submission_key"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("submission_key", "source_submission_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_index(op.f("ix_fact_finding_share"), "fact_finding", ["share"], unique=False)
    op.create_index(
        op.f("ix_fact_finding_source_submission_key"),
        "fact_finding",
        ["source_submission_key"],
        unique=False,
    )
    op.create_index(
        "ix_fact_finding_strength",
        "fact_finding",
        ["review", "share", "trace_weight", "submission_key", "source_submission_key"],
        unique=False,
    )
    op.create_table(
        "fact_screening",
        sa.Column("submission_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("state", sa.String(length=32), nullable=False),
        sa.Column("share", sa.Double(), nullable=True),
        sa.Column("body_characters", sa.Integer(), nullable=False),
        sa.Column("counted_characters", sa.Integer(), nullable=False),
        sa.Column("findings", sa.Integer(), nullable=False),
        sa.Column("review", sa.String(length=32), nullable=True),
        sa.ForeignKeyConstraint(
            ["submission_key"],
            ["fact_submission.submission_key"],
            name=op.f("fk_fact_screening_submission_key"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("submission_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_index(op.f("ix_fact_screening_share"), "fact_screening", ["share"], unique=False)
    op.create_table(
        "fact_sentiment",
        sa.Column("document_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("chunk_index", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("sentiment", sa.Double(), nullable=False),
        sa.Column("positive_words", sa.Integer(), nullable=False),
        sa.Column("negative_words", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["document_key", "chunk_index"],
            ["fact_chunk.document_key", "fact_chunk.chunk_index"],
            name=op.f("fk_fact_sentiment_document_key"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("document_key", "chunk_index"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_table(
        "fact_submission_flag",
        sa.Column("submission_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("flag_key", sa.String(length=32), autoincrement=False, nullable=False),
        sa.Column("person_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(
            ["flag_key"], ["dim_flag.flag_key"], name=op.f("fk_fact_submission_flag_flag_key")
        ),
        sa.ForeignKeyConstraint(
            ["person_key"],
            ["dim_person.person_key"],
            name=op.f("fk_fact_submission_flag_person_key"),
        ),
        sa.ForeignKeyConstraint(
            ["submission_key"],
            ["fact_submission.submission_key"],
            name=op.f("fk_fact_submission_flag_submission_key"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("submission_key", "flag_key", "person_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_index(
        op.f("ix_fact_submission_flag_person_key"),
        "fact_submission_flag",
        ["person_key"],
        unique=False,
    )
    op.create_table(
        "fact_page",
        sa.Column("page_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("submission_key", sa.BigInteger(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("file", sa.Text(), nullable=False),
        sa.Column("sha256", sa.String(length=64), nullable=False),
        sa.Column("frame", sa.Integer(), nullable=False),
        sa.Column("colour_file", sa.Text(), nullable=True),
        sa.Column("colour_sha256", sa.String(length=64), nullable=True),
        sa.Column("rotation", sa.Integer(), nullable=False),
        sa.Column("edition", sa.String(length=32), nullable=False),
        sa.ForeignKeyConstraint(
            ["submission_key"],
            ["fact_article.submission_key"],
            name=op.f("fk_fact_page_submission_key"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("page_key"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
    op.create_index(
        op.f("ix_fact_page_colour_sha256"), "fact_page", ["colour_sha256"], unique=False
    )
    op.create_index(op.f("ix_fact_page_sha256"), "fact_page", ["sha256"], unique=False)
    op.create_index(
        op.f("ix_fact_page_submission_key"), "fact_page", ["submission_key"], unique=False
    )
    op.create_table(
        "fact_picture",
        sa.Column("page_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("picture_index", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("box_left", sa.Integer(), nullable=False),
        sa.Column("box_top", sa.Integer(), nullable=False),
        sa.Column("box_right", sa.Integer(), nullable=False),
        sa.Column("box_bottom", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["page_key"],
            ["fact_page.page_key"],
            name=op.f("fk_fact_picture_page_key"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("page_key", "picture_index"),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
    )
