package dev.semel.orders.web.auth;

import dev.semel.Caller;
import jakarta.ws.rs.core.SecurityContext;
import java.security.Principal;
import java.util.Set;

/** What a verified token says. Resources take a {@code @Context SecurityContext} and ask {@link #callerOf}. */
public record Identity(Caller caller, Set<String> roles) {

    public static Caller callerOf(SecurityContext security) {
        return (Caller) security.getUserPrincipal();
    }

    public static boolean has(SecurityContext security, Role role) {
        return security.isUserInRole(role.claim());
    }

    SecurityContext asSecurityContext(SecurityContext transport) {
        return new SecurityContext() {
            @Override
            public Principal getUserPrincipal() {
                return caller;
            }

            @Override
            public boolean isUserInRole(String role) {
                return roles.contains(role);
            }

            @Override
            public boolean isSecure() {
                return transport.isSecure();
            }

            @Override
            public String getAuthenticationScheme() {
                return "Bearer";
            }
        };
    }
}
