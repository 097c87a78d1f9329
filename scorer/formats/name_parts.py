"""Whether a word is a given name or a surname, as far as common names and endings can tell.

This only decides between two readings of a table with no headings. Where it cannot tell, a person is asked.
"""

import re
from collections.abc import Sequence

from scorer.formats.names import name_key

GIVEN, SURNAME, PATRONYMIC = "given", "surname", "patronymic"

KNOWN_SHARE = 1 / 3
"""Of a column's words, that must be of one kind for the column to be."""

_GIVEN_NAMES = """
    александр александра алексей алена алина алиса алла амина анастасия анатолий ангелина андрей анна антон аня
    арина арсений артем артур богдан борис боря вадим валентина валерия ваня варвара василий василиса вася вера
    вероника вика виктор виктория владимир владислав вова галина георгий глеб григорий даниил данил дарья даша денис
    диана дима дмитрий ева евгений евгения егор екатерина елена елизавета женя захар злата зоя иван игорь илья инна
    ирина карина катя кира кирилл коля константин костя кристина ксения лев лена леша лиза макар максим маргарита
    марина мария марк матвей маша милана мирон миша михаил надежда настя наталья наташа никита николай нина олег
    ольга оля павел паша петр петя полина роман руслан саша света светлана семен сергей соня софия софья степан
    таисия таня татьяна тимофей тимур ульяна федор эмилия юлия юля юрий ян яна ярослав
    adam aisha alex alexander alice amelia amy andrew ann anna anne ava ben benjamin bob boris carol charlie charlotte
    chloe chris daniel dave david dmitri edward elena elizabeth ella emily emma eric ethan eva eve fatima freya george
    gleb grace hannah harry henry isabella isla ivan jack jacob james jan jane jessica joe john jose joseph julia kate
    laura leo liam lily lisa lucas lucy luke maria mark mary matthew max maya mia michael mike muhammad nick nina noah
    olga oliver olivia omar oscar paul peter robert rose ruby sam samuel sara sarah sofia sophia sophie thomas tim tom
    vera victor william zoe
"""
_SURNAMES = """
    ким ли пак цой новак шмидт
    adams ali allen baker brown campbell chen clark davies davis evans garcia green hall harris hill hughes jones khan
    kim king lee lewis li lopez martinez miller moore muller müller nguyen novak nowak park patel roberts rodriguez
    schmidt singh smith taylor turner walker wang white williams wood wright young zhang
"""
_KNOWN = dict.fromkeys(_GIVEN_NAMES.split(), GIVEN) | dict.fromkeys(_SURNAMES.split(), SURNAME)
_ENDINGS = {
    PATRONYMIC: re.compile(r".{2,}(ович|евич|ьич|овна|евна|ична)"),
    SURNAME: re.compile(r".{2,}([ое]ва?|ин|ына?|[сц]к(ий|ая)|ко|[ую]к|ян|дзе|швили|[oe]v[aá]?|[sc]k[aiy]|enko|son)"),
}


def kind_of(words: Sequence[str]) -> str | None:
    """What most of those words that can be told are; None if too few can."""
    kinds = [kind for word in words if (kind := _kind(name_key(word)))]
    commonest = max((GIVEN, SURNAME, PATRONYMIC), key=kinds.count)
    return commonest if words and kinds.count(commonest) >= KNOWN_SHARE * len(words) else None


def _kind(word: str) -> str | None:
    return _KNOWN.get(word) or next((kind for kind, ending in _ENDINGS.items() if ending.fullmatch(word)), None)
