"""Puts a synthetic book's prose and labels into another script, word for word."""

from dataclasses import dataclass, replace

from synthetic import VERBS, WORDS, Section

RUSSIAN = """
    этот один из и вы ваш в к внутрь сквозь под за с от у на есть суть
    камень дверь проход факел тень пещера мост река железо деревянный древний узкий сырой холодный
    тёмный тихий далёкий сломанный скрытый лестница зал алтарь статуя мох пыль кости верёвка фонарь
    меч щит ветер вода дым эхо мерцание скрип шёпот отблеск ползти лезть слушать ждать шаг поворот
    заметить слышать запах видеть чувствовать медленно тихо вдруг осторожно север юг восток запад
    выше ниже впереди позади стена пол потолок арка столб ворота туннель яма уступ руна резьба
    сундук бочка стол свеча туман уголёк иней шип корень паутина коготь след тропа
    выбрать пройти обыскать
"""
CHINESE = """
    这 一个 的 和 你 你的 在 向 进入 穿过 下面 那边 带着 从 于 上 是 都是
    石头 门 通道 火把 影子 洞穴 桥 河流 铁 木制 古老 狭窄 潮湿 寒冷 黑暗 寂静 遥远 破碎 隐藏 楼梯
    房间 祭坛 雕像 苔藓 灰尘 骨头 绳子 灯笼 剑 盾牌 风 水 烟 回声 闪烁 吱嘎 低语 微光 爬行 攀登
    倾听 等待 脚步 转身 注意 听见 气味 看见 感觉 慢慢 悄悄 突然 小心 北方 南方 东方 西方 上方 下方
    前方 后方 墙 地板 屋顶 拱门 柱子 大门 隧道 深坑 岩架 符文 雕刻 箱子 木桶 桌子 蜡烛 薄雾 余烬
    霜 荆棘 树根 蛛网 爪子 足迹 小径
    选择 沿着 搜索
"""


@dataclass(frozen=True)
class Script:
    words: dict[str, str]
    space: str
    full_stop: str

    def phrase(self, english: str) -> str:
        return self.space.join(self.words[word] for word in english.lower().split()).capitalize()

    def paragraph(self, english: str) -> str:
        sentences = english.removesuffix(".").split(". ")
        return self.space.join(self.phrase(sentence) + self.full_stop for sentence in sentences)


def glossary(words: str) -> dict[str, str]:
    return dict(zip([*WORDS, *map(str.lower, VERBS)], words.split(), strict=True))


SCRIPTS = {
    "russian": Script(glossary(RUSSIAN), " ", "."),
    "chinese": Script(glossary(CHINESE), "", "。"),
}


def translated(section: Section, script: Script) -> Section:
    labels = [script.phrase(label) for label in section.labels]
    return replace(section, prose=script.paragraph(section.prose), labels=labels)
