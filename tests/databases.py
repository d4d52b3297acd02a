"""A fresh database on a PostgreSQL server, for tests and benchmarks."""

import secrets
from contextlib import contextmanager

from sqlalchemy import create_engine, make_url


@contextmanager
def postgres_database(server_url):
    name = f"ask_again_{secrets.token_hex(6)}"
    engine = create_engine(server_url, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            yield make_url(server_url).set(database=name).render_as_string(hide_password=False)
        finally:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    engine.dispose()
