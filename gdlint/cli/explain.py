from argparse import Namespace

from gdlint.cli.console import Exit, emit
from gdlint.engine.registry import unknown_rule
from gdlint.language.message import UserError
from gdlint.output import rule_docs


def run(arguments: Namespace) -> Exit:
    if arguments.markdown:
        text = rule_docs.reference()
    elif arguments.rule is None:
        text = rule_docs.overview()
    elif complaint := unknown_rule(arguments.rule):
        raise UserError(*complaint)
    else:
        text = rule_docs.explanation(arguments.rule)
    emit(text, arguments.output)
    return Exit.PASSED
