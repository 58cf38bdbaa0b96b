"""Writes a program's completion for bash, zsh and fish."""

import re
from shlex import quote
from textwrap import indent

from commands import Argument, Command


def bash_values(argument: Argument) -> str:
    if argument.choices:
        return f"offer=(-W {quote(' '.join(argument.choices))})"
    if argument.takes_compiled_file:
        return "offer=(-o plusdirs -f -X '!*.[fF][fF][bB]')"
    return "offer=(-f)" if argument.takes_path else "offer=()"


def bash_arm(pattern: str, command: Command) -> str:
    flags = " ".join(name for option in command.options for name in option.names)
    arms = [f"{'|'.join(option.names)}) {bash_values(option)} ;;"
            for option in command.options if option.takes_value]
    otherwise = bash_values(command.positionals[0]) if command.positionals else "offer=()"
    arms.append(f"*) {otherwise}; [[ $word != -* ]] || offer=(-W {quote(flags)}) ;;")
    body = indent("\n".join(arms), "    ")
    return f"{pattern})\n  case $previous in\n{body}\n  esac ;;"


def for_bash(program: Command) -> str:
    arms = [bash_arm(command.name, command) for command in program.subcommands]
    body = indent("\n".join([*arms, bash_arm("*", program)]), "    ")
    names = " ".join(command.name for command in program.subcommands)
    return f"""\
_{program.name}() {{
  local word=$2 previous=$3 offer
  # Bash cuts `--flag=value` into three words.
  if [[ $previous == = ]]; then previous=${{COMP_WORDS[COMP_CWORD - 2]}}; fi
  case ${{COMP_WORDS[1]}} in
{body}
  esac
  if ((COMP_CWORD == 1)) && [[ $word != -* ]]; then offer+=(-W {quote(names)}); fi
  mapfile -t COMPREPLY < <(compgen "${{offer[@]}}" -- "$word")
}}
complete -o filenames -F _{program.name} {program.name}
"""


def zsh_text(text: str) -> str:
    return re.sub(r"[][:\\]", r"\\\g<0>", text)


def zsh_values(argument: Argument) -> str:
    action = "_files" if argument.takes_path else " "
    if argument.choices:
        action = f"({' '.join(argument.choices)})"
    elif argument.takes_compiled_file:
        action = '_files -g "*.(#i)ffb(-.)"'
    return f"{argument.value or 'value'}:{action}"


def zsh_option(name: str, option: Argument) -> str:
    if not option.takes_value:
        return f"{name}[{zsh_text(option.description)}]"
    joint = "=" if name.startswith("--") else "+"
    return f"*{name}{joint}[{zsh_text(option.description)}]:{zsh_values(option)}"


def zsh_call(function: str, specs: list[str]) -> str:
    return " \\\n  ".join([function, *map(quote, specs)])


def zsh_arguments(command: Command) -> str:
    options = [zsh_option(name, option) for option in command.options for name in option.names]
    return zsh_call("_arguments", options + [f"*:{zsh_values(each)}"
                                             for each in command.positionals[:1]])


def for_zsh(program: Command) -> str:
    arms = [f"(<3->:{command.name})\n  shift words; ((CURRENT--))\n"
            + indent(zsh_arguments(command), "  ") + " ;;" for command in program.subcommands]
    body = indent("\n".join([*arms, f"(*)\n{indent(zsh_arguments(program), '  ')} ;;"]), "  ")
    commands = " ".join(quote(f"{each.name}:{each.description}") for each in program.subcommands)
    return f"""\
#compdef {program.name}
local -a commands=({commands})
local -i matches=$compstate[nmatches]
[[ $CURRENT == 2 && $PREFIX != -* ]] && _describe command commands
case $CURRENT:$words[2] in
{body}
esac
((compstate[nmatches] > matches))
"""


def fish_text(text: str) -> str:
    return "'" + re.sub(r"['\\]", r"\\\g<0>", text) + "'"


def fish_values(argument: Argument) -> str:
    if argument.choices:
        return f" -f -a {fish_text(' '.join(argument.choices))}"
    if argument.takes_compiled_file:
        return " -k -a '(__fish_complete_suffix .ffb)'"
    return " -F" if argument.takes_path else " -f"


def fish_rules(start: str, command: Command) -> list[str]:
    rules = [start + fish_values(each) for each in command.positionals[:1]]
    for option in command.options:
        names = "".join(f" -l {name[2:]}" if name.startswith("--") else f" -s {name[1:]}"
                        for name in option.names)
        values = " -r" + fish_values(option) if option.takes_value else ""
        rules.append(f"{start}{names}{values} -d {fish_text(option.description)}")
    return rules


def for_fish(program: Command) -> str:
    start = f"complete -c {program.name}"
    names = " ".join(command.name for command in program.subcommands)
    rules = [f"{start} -f",
             *fish_rules(f"{start} -n 'not __fish_seen_subcommand_from {names}'", program)]
    for command in program.subcommands:
        rules.append(f"{start} -n __fish_is_first_arg -a {command.name} "
                     f"-d {fish_text(command.description)}")
        rules += fish_rules(f"{start} -n '__fish_seen_subcommand_from {command.name}'", command)
    return "\n".join(rules) + "\n"
