package dev.semel.orders.web;

import dev.semel.http.Problem;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Takes the place of the server's HTML error page, for requests that never reach a resource. See {@code web.xml}. */
@WebServlet("/WEB-INF/problem")
public class ErrorPage extends HttpServlet {
    private static final long serialVersionUID = 1L;
    private static final Logger LOG = Logger.getLogger(ErrorPage.class.getName());

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) {
        int status = request.getAttribute(RequestDispatcher.ERROR_STATUS_CODE) instanceof Integer code ? code : 404;
        response.setStatus(status);
        response.setContentType(Problem.MEDIA_TYPE);
        try {
            response.getOutputStream().write(Refusals.of(status).toJson());
        } catch (IOException e) {
            LOG.log(Level.FINE, "The client hung up", e);
        }
    }
}
