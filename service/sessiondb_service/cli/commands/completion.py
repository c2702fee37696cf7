"""`sessiondb completion`."""

import click
from click.shell_completion import shell_complete


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script that makes Tab complete in a shell.

    \b
      eval "$(sessiondb completion bash)"    # in ~/.bashrc
      eval "$(sessiondb completion zsh)"     # in ~/.zshrc, after compinit
      sessiondb completion fish | source     # in ~/.config/fish/config.fish
    """
    root = ctx.find_root().command
    ctx.exit(shell_complete(root, {}, "sessiondb", "_SESSIONDB_COMPLETE", f"{shell}_source"))
