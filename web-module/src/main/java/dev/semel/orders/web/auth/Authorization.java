package dev.semel.orders.web.auth;

import dev.semel.http.Problem;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.DynamicFeature;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.FeatureContext;
import jakarta.ws.rs.ext.Provider;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts every resource method behind the roles that it {@link Requires}. */
@Provider
public class Authorization implements DynamicFeature {

    @Override
    public void configure(ResourceInfo resource, FeatureContext context) {
        Role[] roles = Optional.ofNullable(resource.getResourceMethod().getAnnotation(Requires.class))
                .or(() -> Optional.ofNullable(resource.getResourceClass().getAnnotation(Requires.class)))
                .map(Requires::value)
                .orElse(Role.values());
        context.register(new AnyOf(Stream.of(roles).map(Role::claim).toList()), Priorities.AUTHORIZATION);
    }

    private record AnyOf(List<String> roles) implements ContainerRequestFilter {
        @Override
        public void filter(ContainerRequestContext request) {
            for (String role : roles) {
                if (request.getSecurityContext().isUserInRole(role)) {
                    return;
                }
            }
            request.abortWith(Problem.of(403, "forbidden", "This needs the role " + String.join(" or ", roles))
                    .response()
                    .build());
        }
    }
}
