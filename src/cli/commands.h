// The subcommands. Each gets the arguments from its own name on, and returns the exit status.
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

enum { EXIT_DONE = 0, EXIT_UNMET = 1, EXIT_BAD_INPUT = 2 };

int command_run(int argument_count, char **arguments);
int command_compare(int argument_count, char **arguments);
int command_sweep(int argument_count, char **arguments);
int command_check(int argument_count, char **arguments);
int command_match(int argument_count, char **arguments);
int command_bench(int argument_count, char **arguments);
int command_convert(int argument_count, char **arguments);
int command_tournament(int argument_count, char **arguments);

#endif
