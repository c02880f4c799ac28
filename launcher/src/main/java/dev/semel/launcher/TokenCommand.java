package dev.semel.launcher;

import dev.semel.SemelException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "token", description = "Prints a development token for the service of one data directory.")
final class TokenCommand implements Callable<Integer> {

    @Mixin
    DataDirectoryOption data;

    @Option(names = "--user", required = true, paramLabel = "NAME", description = "The actor.")
    String user;

    @Option(names = "--tenant", required = true, paramLabel = "NAME", description = "The actor's tenant.")
    String tenant;

    @Option(
            names = "--roles",
            required = true,
            split = ",",
            paramLabel = "ROLE",
            description = "Any of buyer, approver, auditor and operator.")
    List<String> roles;

    @Option(
            names = "--valid-for",
            defaultValue = "P1D",
            paramLabel = "DURATION",
            description = "An ISO-8601 duration. Default: ${DEFAULT-VALUE}")
    Duration validity;

    @Override
    public Integer call() throws IOException {
        if (user.isBlank() || tenant.isBlank()) {
            throw new SemelException("--user and --tenant must not be blank.");
        }
        if (validity.toSeconds() < 1 || validity.toDays() > 3650) {
            throw new SemelException("--valid-for must be between a second and 3650 days.");
        }
        DevelopmentIssuer issuer = DevelopmentIssuer.unlessReplaced(data.open())
                .orElseThrow(() -> new SemelException(
                        "Development tokens are off because SEMEL_JWT_ISSUER is set. Get a token from that issuer."));
        List<String> groups = roles.stream()
                .map(String::strip)
                .filter(role -> !role.isEmpty())
                .toList();
        groups.stream()
                .filter(role -> !DevelopmentIssuer.ALL_ROLES.contains(role))
                .forEach(role -> System.err.println("semel: the service grants nothing to the role " + role + "."));
        System.out.println(issuer.token(user, tenant, groups, validity));
        return 0;
    }
}
