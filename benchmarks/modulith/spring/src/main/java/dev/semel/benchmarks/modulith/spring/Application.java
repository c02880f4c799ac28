package dev.semel.benchmarks.modulith.spring;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ApplicationContext;

/** Runs a round when the benchmark asks. */
@SpringBootApplication
public class Application {

    public static void main(String[] arguments) throws IOException {
        ApplicationContext context = SpringApplication.run(Application.class, arguments);
        Publisher publisher = context.getBean(Publisher.class);
        int port = context.getEnvironment().getRequiredProperty("port", Integer.class);
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        server.createContext("/", exchange -> {
            String path = exchange.getRequestURI().getPath();
            int status = 200;
            String answer;
            try {
                answer = path.startsWith("/resubmit/")
                        ? publisher.resubmit(Integer.parseInt(path.split("/", -1)[2]))
                        : publisher.probe.answer(path);
            } catch (Exception e) {
                status = 500;
                answer = e.toString();
            }
            try (exchange) {
                exchange.sendResponseHeaders(status, 0);
                exchange.getResponseBody().write(answer.getBytes(StandardCharsets.UTF_8));
            }
        });
        server.start();
    }
}
