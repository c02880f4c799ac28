package dev.semel.it.adopter.app;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebFilter;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Makes a request's headers known to everything on its thread. {@code X-Do} lists how to misbehave; it is no part of the
 * fingerprint, so a retry can behave otherwise. Like many a servlet filter, this one can also use up a form.
 */
@WebFilter("/*")
public class Script extends HttpFilter {
    private static final long serialVersionUID = 1L;
    private static final ThreadLocal<HttpServletRequest> REQUEST = new ThreadLocal<>();

    static @Nullable String header(String name) {
        return REQUEST.get() == null ? null : REQUEST.get().getHeader(name);
    }

    static String key() {
        return Objects.toString(header("Idempotency-Key"), "no key").replace("\"", "");
    }

    static boolean says(String step) {
        return List.of(Objects.toString(header("X-Do"), "").split(" ")).contains(step);
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        REQUEST.set(request);
        try {
            if (says("read-form")) {
                request.getParameter("csrf");
            }
            chain.doFilter(request, response);
        } finally {
            REQUEST.remove();
        }
    }
}
