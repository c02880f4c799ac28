package dev.semel.launcher;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "serve",
        description = "Runs the service until Ctrl-C or SIGTERM, on an embedded PostgreSQL unless SEMEL_DB_URL is set.")
final class ServeCommand implements Callable<Integer> {

    @Mixin
    DataDirectoryOption data;

    @Mixin
    Service service;

    @Override
    public Integer call() throws IOException {
        service.run(data.open(), Map.of(), running -> System.out.print(Greeting.of(running)));
        return 0;
    }
}
