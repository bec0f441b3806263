"""Real servers with data folders of their own, on one PostgreSQL database."""

import psycopg
import pytest
from web.server.test_commands import refused


@pytest.fixture(autouse=True)
def on_postgresql(cluster):
    if cluster is None:
        pytest.skip("SQLite has one server.")


def test_a_role_without_rights_or_a_database_that_is_not_utf8_is_refused_in_one_line(db, cluster, tmp_path):
    with psycopg.connect(cluster.url("postgres"), autocommit=True) as admin:
        admin.execute("CREATE ROLE guest LOGIN")
        admin.execute("CREATE DATABASE not_theirs")
        admin.execute("CREATE DATABASE latin ENCODING LATIN1 TEMPLATE template0")
    with psycopg.connect(cluster.url("not_theirs"), autocommit=True) as admin:
        # PostgreSQL 14 lets everyone create tables.
        admin.execute("REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    for url, cause in (
        (cluster.url("not_theirs").replace("firsthand@", "guest@"), "role guest lacks rights"),
        (cluster.url("tests").replace("firsthand@", "guest@"), "role guest lacks rights"),
        (cluster.url("latin"), "encoding LATIN1"),
    ):
        [line] = refused("serve", "--data", tmp_path, "--port", 0, env={"DATABASE_URL": url}).splitlines()
        assert cause in line
    assert not (tmp_path / "master.key").exists()
