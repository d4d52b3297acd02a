"""Chat-style answers that are not in English."""

import pytest

from tests.facts.test_facts import checked, statuses
from uq_core.answers.amounts.finding import find_values


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("es", "unos 8 minutos y 20 segundos", "500 segundos"),
        ("pt", "umas 3 horas", "180 minutos"),
        ("de", "unter 2 Metern", "unter 200 cm"),
        ("de", "in drei Tagen", "72 Stunden"),
        ("de", "am 31.07. ist Schluss", "am 31. Juli"),
        ("de", "um 14.30 Uhr", "um 14:30"),
    ],
)
def test_a_value_is_read_as_people_write_it(language, one, other):
    (first,), (second,) = find_values(one, language), find_values(other, language)
    assert first.matches(second)


@pytest.mark.parametrize(
    ("author", "status"), [("Miguel de Cervantes", "repeated"), ("Lope de Vega", "differs")]
)
def test_a_name_in_an_account_can_differ(models, author, status):
    answer = (
        f"Publicada en 1605, la novela de **{author}** cuenta las aventuras de un hidalgo.\n\n"
        "- Pierde el juicio por leer libros de caballerías.\n- Lo acompaña su escudero, Sancho Panza."
    )
    replies = [
        "Es una novela de Miguel de Cervantes, de 1605. Un hidalgo se cree caballero, con Sancho Panza.",
        "La novela de Miguel de Cervantes apareció en 1605. Narra los viajes de un hidalgo y su escudero.",
        "Un hidalgo enloquece de tanto leer. Con esta obra de 1605, Miguel de Cervantes parodia el género.",
    ]
    assert statuses(checked(models, "Háblame del Quijote", answer, replies))[author] == status
