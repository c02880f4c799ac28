package dev.semel;

import java.io.Serializable;
import java.security.Principal;

/**
 * Who acts, and for which tenant. An authentication filter can make one the request's principal, and then needs no
 * {@link CallerSource}.
 */
public record Caller(String tenant, String name) implements Principal, Serializable {

    /** The tenant of every caller in an application that has no tenants. */
    public static final String DEFAULT_TENANT = "default";

    /** The actor of work that nobody asked for: timers, start-up code, message consumers. */
    public static final Caller SYSTEM = new Caller(DEFAULT_TENANT, "semel:system");

    /** The actor of an HTTP request that did not authenticate. */
    public static final Caller ANONYMOUS = new Caller(DEFAULT_TENANT, "semel:anonymous");

    public Caller {
        Identifier.check("A tenant", tenant);
        Identifier.check("A caller's name", name);
    }

    @Override
    public String getName() {
        return name;
    }
}
