from concurrent.futures import ThreadPoolExecutor

import pytest

from uq_core.answers.amounts.finding import find_values
from uq_core.answers.amounts.sampling import samples_of
from uq_core.answers.language.blocks import plain_text


def value(markdown):
    (found,) = find_values(plain_text(markdown), "en")
    return found


@pytest.mark.parametrize(
    ("first", "same", "other"),
    [
        ("π/4", r"$\dfrac{\pi}{4}$", "pi/3"),
        ("π/4", "0.785", "0.875"),
        ("(x+1)^2", "x² + 2x + 1", "x^2 + 1"),
        (r"\(\frac{\sqrt{2}}{2}\)", "1/sqrt(2)", "√3/2"),
        ("2*x**2 + 1", "1 + 2x^2", "2x^2 - 1"),
        ("2πrh", "2 × π × h × r", "πr²h"),
        ("2R + G", "G + 2R", "R + 2G"),
        ("0.5 mol/dm³", "0.5 moles per litre", "0.5 mol/kg"),
        ("⁴⁄₃πr³", "(4/3)πr^3", "4πr³"),
        ("½mv²", "0.5 × m × v²", "1/(2mv²)"),
        ("sin 2x", "2sin(x)cos(x)", "2sin(x)"),
        (r"\(2x\sin x + x^2\cos x\)", r"\(x(2 \sin x + x \cos x)\)", r"\(2x\sin x - x^2\cos x\)"),
        (r"\(\frac12\)", "0.5", r"\(\tfrac13\)"),
        (r"\(4\,\Omega\)", "4 ohms", r"\(4\,\text{k}\Omega\)"),
        (r"\(2\frac{1}{2}\)", "2.5", "21/2"),
        ("2 MJ", "2,000 kJ", "2 mJ"),
        ("5,000 mAh", "5 Ah", "5,000 mA"),
        ("1 MeV", "1,000 keV", "1 GeV"),
        ("8,849 m", "8,848.86 m", "8,850 m"),
        ("180 °C", "356 °F", "180 °F"),
        ("4 °C", "40 °F", "45 °F"),
        ("-18 °C", "0 °F", "10 °F"),
        ("40 °C", "104 °F", "100 °F"),
    ],
)
def test_values_are_compared_as_mathematics(first, same, other):
    assert value(first).matches(value(same))
    assert not value(first).matches(value(other))


@pytest.mark.parametrize(
    ("latex", "signs"),
    [
        (r"\(h\nu \Rightarrow \lambda \neq 0\)", "hν ⇒ λ ≠ 0"),
        (r"\[x = 3 \qquad \text{or} \qquad \bar{y} = 2\]", "x = 3 or y = 2"),
        (r"\[\begin{aligned} 2x + 3 &= 7 \\ x &= 2 \end{aligned}\]", "2x + 3 = 7\nx = 2"),
        (r"C:\Users\Public\Documents", r"C:\Users\Public\Documents"),
    ],
)
def test_latex_commands_become_signs_and_never_words(latex, signs):
    assert plain_text(latex) == signs


def test_a_formula_that_takes_for_ever_is_given_up_on_in_any_thread():
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(samples_of, "9^(9^(9^(9^9)))!").result(timeout=60) is None
        assert pool.submit(samples_of, "√49").result(timeout=60) == (7, 7, 7)


def test_text_is_never_run_as_code(tmp_path):
    target = tmp_path / "made"
    attack = f"__import__('pathlib').Path(r'{target}').touch()"
    assert samples_of(attack) is None
    assert not any(found.matches(value("x^2")) for found in find_values(f"x^3 + {attack}", "en"))
    assert not target.exists()
