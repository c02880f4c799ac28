package dev.semel.launcher;

import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** {@code --data-dir}, for a command to mix in. */
final class DataDirectoryOption {

    @Option(
            names = "--data-dir",
            paramLabel = "DIR",
            defaultValue = "${env:SEMEL_DATA_DIR:-.semel}",
            description = "Holds the embedded database, the development key and the logs. Default: ${DEFAULT-VALUE}")
    Path path;

    DataDirectory open() throws IOException {
        return DataDirectory.at(path);
    }
}
