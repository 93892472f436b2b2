"""JSON values, and the many ways of writing them."""

import json

from hypothesis import strategies as st

WORDS = st.text('ab_:,[]{}"\\/*\n\t u血🏟\u2028', max_size=5) | st.sampled_from(["id", "\\u003a", "\\u005d"])
SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | WORDS
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(WORDS, inner), max_leaves=12
)
_GAPS = ["", "", " ", "\r\n", "\t", '/* ]}": */', "// ],\n", "//\r/***/ "]


@st.composite
def strict_texts(draw):
    indent = draw(st.sampled_from([None, 0, 2, "\t"]))
    separators = draw(st.sampled_from([(",", ":"), (", ", ": "), (" ,", " : ")]))
    return json.dumps(draw(VALUES), ensure_ascii=draw(st.booleans()), indent=indent, separators=separators)


@st.composite
def lenient_texts(draw, root):
    random = draw(st.randoms(use_true_random=True))

    def spaced(text):
        return random.choice(_GAPS) + text + random.choice(_GAPS)

    def member(key, value):
        name = key if key.isidentifier() and random.random() < 0.5 else json.dumps(key)
        lost = f'{name}: {{"lost": [1]}},' if random.random() < 0.1 else ""
        return f"{lost}{spaced(name)}:{write(value)}"

    def write(value):
        if not isinstance(value, dict | list):
            return spaced(json.dumps(value, ensure_ascii=random.random() < 0.5))
        is_list = isinstance(value, list)
        members = map(write, value) if is_list else (member(*pair) for pair in value.items())
        inside = "".join(text + random.choice([",", ",", " "]) for text in members) or spaced("")
        return spaced(f"[{inside}]" if is_list else f"{{{inside}}}")

    return write(root)
