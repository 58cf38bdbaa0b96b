"""Fills in the generated parts of a page from docs/man."""

from commands import Argument, Command


def roff(text: str) -> str:
    escaped = text.replace("\\", r"\e").replace("-", r"\-")
    return "".join(letter if letter.isascii() else f"\\[u{ord(letter):04X}]" for letter in escaped)


def entry(term: str, argument: Argument) -> str:
    default = f" (default: {argument.default})" if argument.default else ""
    return f".TP\n{term}\n\\&{roff(argument.description + default)}"


def option_term(option: Argument) -> str:
    names = ", ".join(rf"\fB{roff(name)}\fR" for name in option.names)
    value = "|".join(option.choices) or option.value
    return rf"{names} \fI{roff(value)}\fR" if value else names


def arguments(command: Command, leave_out: str = "") -> list[str]:
    return ([entry(rf"\fI{roff(each.value)}\fR", each) for each in command.positionals]
            + [entry(option_term(each), each) for each in command.options
               if leave_out not in each.names])


def subsection(command: Command) -> str:
    return "\n".join([f".SS {roff(command.usage)}", roff(command.description) + ".",
                      *arguments(command, leave_out="--help")])


def page(program: Command, template: str) -> str:
    usages = [program.usage.removesuffix(" [SUBCOMMAND]"),
              *(command.usage for command in program.subcommands)]
    return (template.replace("%SYNOPSIS%", "\n".join(map(roff, usages)))
            .replace("%OPTIONS%", "\n".join(arguments(program)))
            .replace("%COMMANDS%", "\n".join(map(subsection, program.subcommands))))
