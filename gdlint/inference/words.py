"""What the name of a field or a file says about its values."""

import re
from functools import lru_cache

_WORD = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\dA-Za-z_]+")
_PLURALS = [("ies", "y"), ("sses", "ss"), ("xes", "x"), ("ches", "ch"), ("shes", "sh"), ("roes", "ro")]
_PLURALS += [("tuses", "tus"), ("nuses", "nus"), ("ss", "ss"), ("us", "us"), ("is", "is"), ("s", "")]


class Vocabulary:
    """English words count whole. Chinese has no spaces, so its words count anywhere."""

    def __init__(self, words: str) -> None:
        either = "|".join(rf"\b{word}\b" if word.isascii() else word for word in words.split())
        self._anywhere, self._last = re.compile(either), re.compile(f"(?:{either})$")

    def is_in(self, name: str) -> bool:
        return self._anywhere.search(plain(name)) is not None

    def ends(self, name: str) -> bool:
        return self._last.search(plain(name)) is not None

    def is_all_of(self, name: str) -> bool:
        return self._anywhere.fullmatch(plain(name)) is not None

    def without(self, name: str) -> str:
        return " ".join(self._anywhere.sub(" ", plain(name)).split())


ID = Vocabulary("id key code uid uuid guid identifier slug 编号 编码 标识 序号 主键")
NAME = Vocabulary("name 名称 名字")
TAG = Vocabulary("type kind class category 类型 类别")
TEXT = Vocabulary(
    "name title label text desc description comment note icon image sprite 名称 名字 描述 说明 备注 图标"
)
STEP = Vocabulary("level lv lvl rank tier star stage step grade phase 等级 级别 星级 阶段 阶级 品阶")
QUANTITY = Vocabulary(
    "count cnt num number amount qty quantity total max min limit level lv lvl hp mp exp power damage attack "
    "defense speed weight rate chance time second duration size width height order sort x y z "
    "数量 个数 次数 等级 级别 上限 时间 概率 权重 战力 经验 攻击 防御 生命 排序"
)
COUNT = Vocabulary("count cnt num amount qty quantity weight chance 数量 个数 概率 权重")
BOUND = Vocabulary("num number total max min 最大 最小")
REQUIREMENT = Vocabulary(
    r"requir\w* req prereq\w* pre prev previous need\w* depend\w* dep parent after 前置 需要 需求 依赖"
)
CHOICE = Vocabulary("any either one 任一 任意")
ONWARD = Vocabulary("next goto jump ^to$ exit choice option response reply answer 下一 后续 跳转 选项")
LINK = Vocabulary(r"upgrade evol\w* unlock\w* target child children to from 升级 进化 解锁")
NEIGHBOUR = Vocabulary(r"parent next goto pre prev previous prereq\w* 前置 下一 后续 跳转")
NOTHING = Vocabulary("none null nil 无 空")
FILLER = Vocabulary(
    "tb tbl table cfg conf config data db database def definition list array info sheet row line record "
    "entry value index ref 配置 列表 数据 表"
)


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """`requiredTechIds2` is "required tech id"."""
    return " ".join(_singular(word.lower()) for word in _WORD.findall(name))


def _singular(word: str) -> str:
    ending, singular = next((pair for pair in _PLURALS if word.endswith(pair[0])), ("", ""))
    return word.removesuffix(ending) + singular if len(word) > 2 else word


def is_plural(name: str) -> bool:
    return any(_singular(word.lower()) != word.lower() for word in _WORD.findall(name)[-1:])


@lru_cache(maxsize=4096)
def subject(name: str) -> str:
    """What a name is about: `TbItemConfig` and `itemIds` are both "item"."""
    return FILLER.without(ID.without(name))


def is_common(field: str) -> bool:
    """Records of any sort may have it."""
    return ID.is_all_of(field) or TEXT.is_all_of(field) or TAG.is_all_of(field)


def endings(words: str) -> list[str]:
    """The words, then each shorter end of them. In Chinese any character may start a word."""
    starts = re.finditer(r"\b\w|[^\x00-\x7f]", words[-60:])
    return [words[-60:][start.start() :] for start in starts]


def family(name: str) -> str:
    """`Map001` and `Map002` are of one family."""
    return re.sub(r"\d+", "", name)
