package dev.semel.it.adopter.app;

import dev.semel.idempotency.container.AnonymousCallerException;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Reaches a command over HTTP without JAX-RS. */
@WebServlet("/servlet")
public class PlainServlet extends HttpServlet {
    private static final long serialVersionUID = 1L;

    @Inject
    transient Commands commands;

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        try {
            response.getWriter().print(commands.joined(Script.key(), 0));
        } catch (AnonymousCallerException e) {
            response.setStatus(401);
        }
    }
}
