"""The words and signs that people put in tables."""

import re

_ERRORS = "#N/A #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL! #SPILL! #CALC! #NV #WERT! #BEZUG! #ZAHL!"
_MARKS = (
    r"NA na N/A n/a N.A. n.a. n.a #NA <NA> NaN nan NAN -nan NaT NULL null Null None none \N "
    "missing Missing k.A. - -- --- – — − . .. ... … : ?"
)
SPREADSHEET_ERRORS = frozenset(_ERRORS.split())
MISSING_MARKS = SPREADSHEET_ERRORS | frozenset(_MARKS.split())
BOOLEANS = {
    **dict.fromkeys(["true", "wahr", "vrai", "verdadero"], 1.0),
    **dict.fromkeys(["false", "falsch", "faux", "falso"], 0.0),
}

CURRENCY = re.compile(r"(?:US|[ACR])?\$|[€£¥₩￦₹₽₺\\]|USD|EUR|GBP|CHF|JPY|KRW|CNY|kr|zł|Kč|원")
MEASURE = re.compile(
    r"[%‰％]|°[CF]?|℃|[kcmµμn]?m[²³]?|㎡|[kmµμ]?g|[mdc]?[lL]|[kM]?Wh?|[kM]?Hz|[hkM]Pa|kcal|"
    r"km/h|m/s|mph|ms|sec|min|hrs?|h|days?|years?|yrs?|lbs?|oz|ft|ha|ppm|[명개건세]"
)
_UNIT_WORD = (
    rf"(?:{CURRENCY.pattern}|{MEASURE.pattern}|[sdtKCFNVAJW]|[kcm]?m[23]|Pa|bar|psi|[mµμ]?mol|mmHg|rpm|mpg|"
    r"hp|in|deg ?[CF]?|[kM]J|m[VA]|(?i:units?|count|percent|pcs|points|persons|people|hours?|minutes|seconds|"
    r"months|weeks|miles|dollars|euros?|jahre|tage|anzahl|stück|prozent)|(?:천|백만|만|억) ?[원명])"
)
UNIT = re.compile(
    rf"\(.*\)|\[.*\]|(?:in )?(?:1/|1[ ,.]?000 ?|k)?{_UNIT_WORD}(?:[/·* ]{_UNIT_WORD}(?:\^?-?\d|²)?)*"
)

# "Source: ...", as a line above or below a table.
REMARK = re.compile(
    r"(?i)©|※|```|(?:(?:data )?sources?|(?:foot)?notes?|quellen?|anmerkung(?:en)?|hinweis|stand|fuente|fonte|"
    r"자료|출처|주|주석|단위) ?\d?\s?[:：)]"
)
FOOTNOTE_SIGN = re.compile(r"[*†‡#¹²³]|\(?\w\) |\[\w\] |[-_=]{4}")
# The first cell of "Updated,2026-03-01".
DETAIL_KEY = re.compile(
    r"(?i).*[:：]|#.+|sep=|(?:last )?(?:updated?|exported|created|generated|downloaded)(?: \w+)?|"
    r"author|title|source|date|report|version|units?|rows|records|quelle|stand|datum|작성자|작성일|출처|단위"
)
# In RE2's syntax, for Arrow.
TOTAL_LABEL = (
    r"(?i)^[^\pL\pN]*(?:all|alle|overall|mean|average|avg|mittelwert|durchschnitt|moyenne|ensemble|Σ|계)"
    r"[^\pL\pN]*$|(?:^|[^\pL])(?:(?:sub-?|grand)?total[es]?|totaal|totalt|sum|summa|somme|suma|\pL*summe|"
    r"(?:ins)?gesamt(?:ergebnis)?|zusammen|razem|celkem|итого|всего|전국|전체|평균)(?:[^\pL]|$)|"
    r"[합총소누] *계|총합|[合総总小][計计]"
)

_MONTH_NAMES = [
    "jan january januar janvier janv jän enero ene",
    "feb february februar février févr febrero",
    "mar march märz mär mrz mars marzo",
    "apr april avril avr abril abr",
    "may mai mayo",
    "jun june juni juin junio",
    "jul july juli juillet juil julio",
    "aug august août agosto ago",
    "sep sept september septembre septiembre",
    "oct october okt oktober octobre octubre",
    "nov november novembre noviembre",
    "dec december dez dezember décembre déc diciembre dic",
]
MONTHS = {name: month for month, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
