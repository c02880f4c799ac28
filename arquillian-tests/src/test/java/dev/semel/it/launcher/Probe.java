package dev.semel.it.launcher;

import dev.semel.it.harness.Archives;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.postgresql.ds.PGSimpleDataSource;

/** An application that deploys quickly and shows what the launcher gave it. */
final class Probe {

    private Probe() {}

    static WebArchive war() {
        return ShrinkWrap.create(WebArchive.class)
                .addClass(Visits.class)
                .addAsLibrary(Archives.origin(PGSimpleDataSource.class));
    }

    /** POST records a visit in the database and answers how many there have been. GET answers a system property. */
    @WebServlet("/probe")
    public static class Visits extends HttpServlet {
        private static final long serialVersionUID = 1L;

        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
            response.getWriter().print(System.getProperty("probe"));
        }

        @Override
        protected void doPost(HttpServletRequest request, HttpServletResponse response)
                throws IOException, ServletException {
            PGSimpleDataSource source = new PGSimpleDataSource();
            source.setUrl(System.getenv("SEMEL_DB_URL"));
            source.setUser(System.getenv("SEMEL_DB_USER"));
            source.setPassword(System.getenv("SEMEL_DB_PASSWORD"));
            try (Connection connection = source.getConnection();
                    Statement statement = connection.createStatement()) {
                statement.execute("create table if not exists visit (); insert into visit default values");
                ResultSet count = statement.executeQuery("select count(*) from visit");
                count.next();
                response.getWriter().print(count.getInt(1));
            } catch (SQLException e) {
                throw new ServletException(e);
            }
        }
    }
}
