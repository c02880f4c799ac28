package dev.semel.internal;

import dev.semel.Caller;
import dev.semel.CallerSource;
import dev.semel.CurrentOrigin;
import dev.semel.Origin;
import dev.semel.SemelException;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Destroyed;
import jakarta.enterprise.context.Initialized;
import jakarta.enterprise.context.RequestScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.http.HttpServletRequest;
import java.security.Principal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds a thread's origin: the one bound to it, or its HTTP request's, or the container's caller, or the system. */
@ApplicationScoped
public class Origins implements CurrentOrigin {
    /** What Payara calls the principal of work that has none. */
    private static final String NOBODY = "ANONYMOUS";

    private static final ThreadLocal<@Nullable HttpServletRequest> SERVLET_REQUEST = new ThreadLocal<>();

    @Inject
    Principal containerPrincipal;

    private CallerSource source;

    @PostConstruct
    void chooseSource() {
        List<CallerSource> sources = BeanCatalog.get().all(CallerSource.class);
        if (sources.size() > 1) {
            throw new SemelException("There must be one CallerSource at most, but there are " + sources);
        }
        source = sources.isEmpty() ? Origins::byPrincipal : sources.get(0);
    }

    @Override
    public Origin get() {
        return Origin.bound().orElseGet(() -> {
            Exchange exchange = Exchange.current();
            return exchange != null ? exchange.origin(source) : outsideJaxRs();
        });
    }

    private Origin outsideJaxRs() {
        HttpServletRequest request = SERVLET_REQUEST.get();
        if (request != null) {
            return Origin.of(source.callerOf(request.getUserPrincipal()).orElse(Caller.ANONYMOUS));
        }
        String name = containerPrincipal.getName();
        Principal principal = name == null || name.equals(NOBODY) ? null : containerPrincipal;
        return Origin.of(source.callerOf(principal).orElse(Caller.SYSTEM));
    }

    private static Optional<Caller> byPrincipal(@Nullable Principal principal) {
        return Optional.ofNullable(principal)
                .map(known ->
                        known instanceof Caller caller ? caller : new Caller(Caller.DEFAULT_TENANT, known.getName()));
    }

    /** An asynchronous request leaves its thread without passing the response filters. */
    static void beforeRequest(@Observes @Initialized(RequestScoped.class) ServletRequest request) {
        SERVLET_REQUEST.set(request instanceof HttpServletRequest http ? http : null);
        Exchange.end();
    }

    static void afterRequest(@Observes @Destroyed(RequestScoped.class) ServletRequest request) {
        SERVLET_REQUEST.set(null);
        Exchange.end();
    }
}
