"""What a column's name suggests about it."""

import re

from coursekit.tables.table import folded

_NUMBERING = {"id", "ids", "no", "nr", "num", "number", "code", "name", "key", "uuid", "guid"}
_INDIVIDUALS = {
    *("patient", "subject", "subj", "participant", "person", "individual", "respondent"),
    *("volunteer", "customer", "client", "user", "member", "student", "pupil", "child"),
    *("employee", "worker", "player", "athlete", "speaker", "writer", "driver", "donor"),
    *("family", "household", "animal", "specimen"),
    *("rat", "mouse", "chick", "cow", "pig", "dog", "bird"),
    *("pid", "userid", "patientid", "subjectid", "customerid", "personid"),
}
_CATEGORIES = {
    *("neighborhood", "neighbourhood", "district", "borough", "suburb", "ward", "zone", "area"),
    *("region", "province", "county", "city", "town", "location", "zip", "zipcode", "postcode"),
    *("postal", "plz", "category", "type", "kind", "class", "genre", "brand", "make", "model"),
    *("manufacturer", "department", "occupation", "job", "industry", "species", "color"),
}
_IDENTIFIER = re.compile(
    r"(?i:(^|[\W_])(id|uuid|guid)($|[\W_])|^(index|idx|key|row|no\.?|nr\.?|#|unnamed: 0)$)"
    r"|[a-z](Id|ID)$|(?i:^(tele)?phone([\W_]?n\w+)?$|"
    r"(order|invoice|account|serial|customer|ticket)[\W_]?(no|nr|num(ber)?|#)\W?$)"
)


def words(name: str) -> list[str]:
    """`patientID`, `Patient id` and `patient_id` have the same two."""
    return re.findall(r"[^\W_]+", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)))


def names_an_individual(name: str) -> bool:
    """`patient` and `patient_no` do, and `patient_age` does not."""
    rest = [word for word in words(name) if word not in _NUMBERING]
    if not rest or words(name)[0] in ("num", "number", "no", "nr"):  # a count
        return False
    return rest[-1] in _INDIVIDUALS and (len(rest) == 1 or len(rest) < len(words(name)))


def names_a_category(name: str) -> bool:
    """A kind of thing or a place, of which the next rows will bring the same ones again."""
    return not _CATEGORIES.isdisjoint(words(name))


def names_an_identifier(name: str) -> bool:
    return bool(_IDENTIFIER.search(name))


def may_name_an_identifier(name: str) -> bool:
    """Or else a count."""
    return bool(re.search(r"(?i)[\W_](no|nr|num|number|#)\.?$", name))


def may_name_a_time(name: str) -> bool:
    return bool(re.search(r"(?i)year|month|week|day|hour|minute|second|time|age|^[tx]$", name))
