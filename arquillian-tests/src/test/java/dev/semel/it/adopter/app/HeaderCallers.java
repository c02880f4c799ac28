package dev.semel.it.adopter.app;

import dev.semel.Caller;
import dev.semel.CallerSource;
import jakarta.enterprise.context.ApplicationScoped;
import java.security.Principal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes {@code tenant/name} from a header. */
@ApplicationScoped
public class HeaderCallers implements CallerSource {
    @Override
    public Optional<Caller> callerOf(@Nullable Principal principal) {
        return Optional.ofNullable(Script.header("X-Caller"))
                .map(text -> text.split("/"))
                .map(parts -> new Caller(parts[0], parts[1]));
    }
}
