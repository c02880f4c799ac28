package dev.semel;

import java.security.Principal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decides whose keys a command uses and whom the audit trail names. One CDI bean of this type replaces the default,
 * which takes the principal's name and {@link Caller#DEFAULT_TENANT}.
 */
@FunctionalInterface
public interface CallerSource {

    /**
     * Names the caller of the work on this thread, or nobody.
     *
     * @param principal the JAX-RS security context's during a request, otherwise the container's; null if it has none
     */
    Optional<Caller> callerOf(@Nullable Principal principal);
}
