"""Random tables, written in random dialects, read back equal."""

import csv
import datetime
import io
import random

import pytest

from tests.reading.files import cells, read

WESTERN = {
    "names": ["Größe", "Preis (€)", "durée", "body mass", "Höhe, netto", "Fläche m²", "y"],
    "levels": ["Köln", "São Paulo", "None", "Zürich, Stadt", 'the "old" town', "Côte d'Azur", "Málaga"],
    "titles": ["Übersicht der Städte", "Table 3: sales, by region", "Stand: 01.03.2024"],
    "footnote": "Quelle: eigene Erhebung",
    "encodings": ["utf-8", "utf-8-sig", "utf-16", "cp1252"],
}
KOREAN = {
    "names": ["인구 (명)", "면적", "가구 수", "소득", "증가율", "구분", "y"],
    "levels": ["서울특별시", "부산광역시", "경기도 수원시", "None", "강원도", "제주"],
    "titles": ["시도별 주요 지표", "(단위: 천 명, %)", "2024년 기준"],
    "footnote": "자료: 통계청",
    "encodings": ["utf-8", "utf-8-sig", "utf-16", "cp949"],
}


def numbers(chance, height, decimal, thousands, missing):
    places = chance.choice([0, 1, 2, 4])
    # Whole numbers such as 1.234 are rightly in doubt, unless their marks are spaces.
    thousands = thousands if places or thousands not in ".," else ""
    size = 10 ** chance.randint(1, 7)
    values = [round(chance.uniform(-size / 4, size), places) for _ in range(height)]
    marks = str.maketrans({",": thousands, ".": decimal})
    texts = [f"{value:,.{places}f}".translate(marks) for value in values]
    for row in range(1, height):
        if chance.random() < 0.1:
            values[row], texts[row] = None, missing
    return values, texts


def dates(chance, height):
    days = [datetime.date(2000, 1, 13) + datetime.timedelta(chance.randrange(9000)) for _ in range(height)]
    days[0] = days[0].replace(day=25)  # Settles day or month first.
    spelling = chance.choice(["%Y-%m-%d", "%d.%m.%Y", "%m/%d/%Y", "%d/%m/%Y", "%Y.%m.%d"])
    return [day.isoformat() for day in days], [day.strftime(spelling) for day in days]


def make_file(seed):
    chance = random.Random(seed)
    language = chance.choice([WESTERN, KOREAN])
    height, width = chance.randint(4, 40), chance.randint(2, 6)
    decimal, thousands = chance.choice([(".", ""), (".", ","), (".", "'"), (",", ""), (",", "."), (",", " ")])
    missing = chance.choice(["", "NA", "-", "n/a", "#N/A"])

    # One column has no gaps, as a row with nothing in it is not a row.
    levels = chance.choices(language["levels"], k=height)
    columns = [(levels, levels) if chance.random() < 0.7 else dates(chance, height)]
    columns += [numbers(chance, height, decimal, thousands, missing) for _ in range(width - 1)]
    chance.shuffle(columns)
    names = chance.sample(language["names"], width)
    values, texts = zip(*columns, strict=True)

    above = [[title] for title in chance.sample(language["titles"], chance.choice([0, 0, 1, 2]))]
    above += [[]] * chance.randint(0, 1)
    below = chance.choice([[], [[language["footnote"]]], [[], [language["footnote"]]]])
    rows = [*above, names, *map(list, zip(*texts, strict=True)), *below]
    if padded_width := chance.choice([0, width, width + 1]):
        rows = [row + [""] * (padded_width - len(row)) for row in rows]

    file = io.StringIO()
    csv.writer(
        file,
        delimiter=chance.choice(",;\t|"),
        lineterminator=chance.choice(["\n", "\r\n", "\r"]),
        quoting=chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    ).writerows(rows)
    return file.getvalue().encode(chance.choice(language["encodings"])), dict(zip(names, values, strict=True))


@pytest.mark.parametrize("seed", range(200))
def test_table_reads_back_equal(seed):
    content, table = make_file(seed)
    data = read(content)
    assert list(cells(data).items()) == list(table.items())
    assert not data.questions
