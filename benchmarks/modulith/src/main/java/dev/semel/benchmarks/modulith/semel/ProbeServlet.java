package dev.semel.benchmarks.modulith.semel;

import jakarta.inject.Inject;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;

/** Runs a round when the benchmark asks. */
@WebServlet({"/drain/*", "/latency/*"})
public class ProbeServlet extends HttpServlet {
    private static final long serialVersionUID = 1L;

    @Inject
    transient Sink sink;

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws ServletException {
        try {
            response.getWriter().write(sink.probe().answer(request.getRequestURI()));
        } catch (Exception e) {
            throw new ServletException(e);
        }
    }
}
