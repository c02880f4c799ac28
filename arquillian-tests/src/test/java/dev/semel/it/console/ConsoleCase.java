package dev.semel.it.console;

import dev.semel.it.harness.Http;
import dev.semel.it.harness.Service;
import dev.semel.it.harness.Token;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A browser on the shared service, and a tenant of the test's own. */
abstract class ConsoleCase {

    /** Replaces the answers to one method's requests. They still reach the service, as over a failing network. */
    private static final String SPOIL = """
            const [method, times, status] = arguments;
            const real = (window.realFetch ??= fetch);
            let left = times;
            window.fetch = async (address, options) => {
              const answer = await real(address, options);
              if (options.method !== method || left-- <= 0) return answer;
              if (status === 0) throw new TypeError("Failed to fetch");
              return new Response("<h1>From a proxy</h1>", { status });
            };
            """;

    @RegisterExtension
    final Browser browser = new Browser();

    final Token ada = Token.forNewTenant();

    Http api() {
        return Service.http().as(ada);
    }

    void signIn(Token token) {
        browser.open(Service.address(), "token=" + token.jwt());
        browser.expect("#user strong", token.claims().getSubject());
    }

    void visit(String view) {
        browser.open(Service.address(), "/" + view);
    }

    void loseAnswers(String method, int times) {
        browser.run(SPOIL, method, times, 0);
    }

    void replaceAnswers(String method, int status) {
        browser.run(SPOIL, method, Integer.MAX_VALUE, status);
    }

    void mendNetwork() {
        browser.run("window.fetch = window.realFetch");
    }
}
