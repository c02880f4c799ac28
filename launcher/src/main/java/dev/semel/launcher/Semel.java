package dev.semel.launcher;

import dev.semel.SemelException;
import java.io.IOException;
import java.util.logging.LogManager;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The entry point. A command fails by throwing {@link SemelException}, whose message is all that the user sees. */
@Command(
        name = "semel",
        description = "Runs and operates the Semel order service.",
        subcommands = {
            ServeCommand.class,
            DemoCommand.class,
            TokenCommand.class,
            OutboxCommand.class,
            AuditCommand.class
        })
public final class Semel {

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Semel() {}

    public static void main(String[] arguments) {
        // What the libraries log would repeat the one message, and can hold a database URL's password.
        LogManager.getLogManager().reset();
        int status = 1;
        try {
            status = new CommandLine(new Semel())
                    .setExpandAtFiles(false)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setExecutionExceptionHandler(Semel::report)
                    .execute(arguments);
        } finally {
            Termination.finished(status);
        }
        System.exit(status);
    }

    private static int report(Exception failure, CommandLine command, ParseResult parsed) throws Exception {
        if (failure instanceof SemelException) {
            command.getErr().println("semel: " + failure.getMessage());
        } else if (failure instanceof IOException) {
            command.getErr().println("semel: " + failure);
        } else {
            throw failure;
        }
        return 1;
    }
}
