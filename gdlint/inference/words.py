"""What the name of a field, a file or a folder says about its values."""

import re
from functools import lru_cache

_WORD = re.compile(r"[iI]18[nN]|[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\dA-Za-z_]+")
_SEAMLESS_ID = re.compile(r"([a-z]{3,})(?<![uo])(?<![gb]r)(?<!val|sol|rap|ram)ids?")
"""It takes `roomid`, but not `fluid`, `hybrid` or `solid`."""
_PLURALS = [("species", "species"), ("series", "series"), ("ies", "y"), ("sses", "ss"), ("xes", "x")]
_PLURALS += [("ches", "ch"), ("shes", "sh"), ("roes", "ro"), ("tuses", "tus"), ("nuses", "nus")]
_PLURALS += [("children", "child"), ("aliases", "alias"), ("ss", "ss"), ("us", "us"), ("is", "is"), ("s", "")]


class Vocabulary:
    """English words count whole. Chinese has no spaces, so its words count anywhere."""

    def __init__(self, words: str) -> None:
        either = "|".join(rf"\b{word}\b" if word.isascii() else word for word in words.split())
        self._anywhere, self._last = re.compile(either), re.compile(f"(?:{either})$")
        self.without = lru_cache(maxsize=4096)(self._without)
        self.ends = lru_cache(maxsize=4096)(self._ends)

    def is_in(self, name: str) -> bool:
        return self._anywhere.search(plain(name)) is not None

    def is_all_of(self, name: str) -> bool:
        return bool(plain(name)) and not self.without(name)

    def starts(self, name: str) -> bool:
        return self._anywhere.match(plain(name)) is not None

    def _ends(self, name: str) -> bool:
        return self._last.search(plain(name)) is not None

    def _without(self, name: str) -> str:
        return " ".join(self._anywhere.sub(" ", plain(name)).split())


ID = Vocabulary("id key code uid uuid guid identifier slug index 编号 编码 标识 序号 主键")
NAME = Vocabulary("name 名称 名字")
TAG = Vocabulary("type kind class category code op action command cmd 类型 类别")
CAPTION = Vocabulary(
    "name title label text desc description comment note memo remark tooltip 名称 名字 标题 描述 说明 "
    "备注 文本 en zh cn han hant english chinese 英文 中文"
)
"""A column for one language, such as `text_en`, is a caption too."""
MEDIA = Vocabulary(
    "icon image sprite picture portrait texture model prefab path file url 图标 图片 模型 路径"
)
SOUND = Vocabulary("sound music audio sfx bgm 音效 音乐")
STEP = Vocabulary("level lv lvl rank tier star stage step grade phase 等级 级别 星级 阶段 阶级 品阶")
QUANTITY = Vocabulary(
    "count cnt num number amount qty quantity total max min limit level lv lvl hp mp exp power damage attack "
    "defense speed weight rate chance time second duration size width height order sort price gold "
    "range radius distance x y z "
    "数量 个数 次数 等级 级别 上限 时间 概率 权重 战力 经验 攻击 防御 生命 排序 价格"
)
AMOUNT = Vocabulary("count cnt num amount qty quantity weight rate chance min max 数量 个数 概率 权重")
QUESTION = Vocabulary("is ha can 是否")
"""`has` is in the singular here, as all words are."""
BOUND = Vocabulary("num number total count max min 最大 最小")
REQUIREMENT = Vocabulary(r"requir\w* req prereq\w* pre prev previous need\w* depend\w* 前置 需要 需求 依赖")
CHOICE = Vocabulary("any either one 任一 任意")
ANCESTOR = Vocabulary(r"inherit\w* extend copy 继承")
ONWARD = Vocabulary("next goto 下一 后续 跳转")
NEIGHBOUR = Vocabulary(r"parent next goto pre prev previous prereq\w* depend\w* 前置 下一 后续 跳转 父")
NOTHING = Vocabulary("none null nil no nothing empty 无 空")
KEYWORD = Vocabulary(
    "none null nil no nothing empty all any default random self this player other same auto unknown end exit "
    "true false 无 空 全部 所有 任意 默认 随机"
)
FILLER = Vocabulary(
    "tb tbl table cfg conf config data db database def definition list array info sheet row line record "
    "entry value unique ref li main root json xml yaml csv excel gen src "
    "配置 列表 数据 表"
)
QUALIFIER = Vocabulary("property prop proto prototype template setting asset resource content 属性 模板")
"""These say nothing beside another word, but may be a name by themselves."""
STORE = Vocabulary("asset resource content")
"""A folder with such a name holds anything."""
ARGUMENT = Vocabulary("param parameter arg argument target 参数 目标")
VERSION = Vocabulary("version 版本")
TESTS = Vocabulary("test testdata fixture")
BACKUP = Vocabulary("backup bak 备份")


@lru_cache(maxsize=65536)
def plain(name: str) -> str:
    """Returns a name's words, in the singular: `requiredTechIds2` is "required tech id"."""
    return " ".join(_singular(word.lower()) for word in _WORD.findall(name))


def _singular(word: str) -> str:
    ending, singular = next((pair for pair in _PLURALS if word.endswith(pair[0])), ("", ""))
    return word.removesuffix(ending) + singular if len(word) > 2 else word


@lru_cache(maxsize=65536)
def subject(name: str) -> str:
    """Returns what a name is about: `TbItemConfig` and `itemIds` are both "item"."""
    words = FILLER.without(NAME.without(ID.without(name)))
    return found[1] if (found := _SEAMLESS_ID.fullmatch(name)) else QUALIFIER.without(words) or words


def topic(folder_name: str) -> str:
    """Returns what a folder's name says that its files are about."""
    return subject(STORE.without(folder_name))


def is_plural(name: str) -> bool:
    return any(_singular(word.lower()) != word.lower() for word in _WORD.findall(name)[-1:])


def is_of_markup(key: str) -> bool:
    """Returns whether a key is there for XML or JSON Schema, and not for the game."""
    return key.startswith(("xmlns", "xsi:", "$schema"))


@lru_cache(maxsize=4096)
def is_id(name: str) -> bool:
    return ID.ends(name) or _SEAMLESS_ID.fullmatch(name) is not None


def is_id_or_name(name: str) -> bool:
    return is_id(name) or NAME.is_all_of(name)


def is_numbered(name: str) -> bool:
    """Returns whether a name is a word with a number, as `drop2` is."""
    return bool(plain(name) and re.search(r"\d", name))


@lru_cache(maxsize=65536)
def affinity(field: str, table: str, own_table: str = "") -> int:
    """Returns how plainly a field is named after a table, from 0 to 3. All three are subjects.

    3: it ends in the table's name, with its own table's name understood before it.
    2: it ends as that name does.
    1: that name is somewhere in it.
    """
    if not (field and table):
        return 0
    if not table.isascii():
        return 3 if field.endswith(table) else int(table in field)
    words, wanted = field.split(), table.split()
    if words[-len(wanted) :] == wanted or field.replace(" ", "") == table.replace(" ", ""):
        return 3
    if words[-1] == wanted[-1]:
        return 3 if set(wanted) <= {*words, *own_table.split()} else 2
    if len(table) > 3 and field.endswith(table):
        return 2
    return int(set(wanted) <= set(words))


def is_distinctive(text: str) -> bool:
    """Returns False for a number or a plain word, which two fields may well share by chance."""
    if text.lstrip("-").isdecimal():
        return False
    return len(text) > 3 and not re.fullmatch("[A-Z]?[a-z]{1,9}|[A-Z]{1,9}", text)
