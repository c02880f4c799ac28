package dev.semel.it.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.semel.it.harness.Checkout;
import dev.semel.testdb.ExternalProgram;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/**
 * The installed Chromium, headless and shared, with a new tab for each test that opens a page. Every step waits for
 * the page. A test fails if a script threw or the content security policy was violated, and leaves a screenshot in
 * {@code target/screenshots}.
 */
final class Browser implements BeforeEachCallback, AfterEachCallback {

    private static ChromeDriver driver;

    private String firstTab;
    private Path downloads;

    @Override
    public void beforeEach(ExtensionContext test) {
        firstTab = null;
    }

    @Override
    public void afterEach(ExtensionContext test) throws IOException {
        if (firstTab == null) {
            return;
        }
        Path directory = Files.createDirectories(Checkout.file("arquillian-tests/target/screenshots"));
        Files.write(
                directory.resolve(test.getRequiredTestMethod().getName() + ".png"),
                driver.getScreenshotAs(OutputType.BYTES));
        List<LogEntry> log = driver.manage().logs().get(LogType.BROWSER).getAll();
        driver.close();
        driver.switchTo().window(firstTab);
        // The browser logs every refusal by the API, and tests provoke many.
        assertThat(log).map(LogEntry::getMessage).allMatch(line -> line.matches("\\S+/api/\\S+ - Failed to load.*"));
    }

    /** Skips the test if there is no browser. */
    void open(URI service, String fragment) {
        if (firstTab == null) {
            firstTab = driver().getWindowHandle();
            driver.switchTo().newWindow(WindowType.TAB);
            downloads = Checkout.scratch("downloads");
            driver.executeCdpCommand(
                    "Browser.setDownloadBehavior", Map.of("behavior", "allow", "downloadPath", downloads.toString()));
            resize(1280);
        }
        driver.get(service + "/#" + fragment);
    }

    void resize(int width) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    }

    /** Clicks the first link or button with this text; in an open dialog, if there is one. */
    void click(String text) {
        eventually(() -> control(text).click());
    }

    void doubleClick(String text) {
        eventually(() -> new Actions(driver).doubleClick(control(text)).perform());
    }

    /** Replaces what an input holds. */
    void type(String selector, CharSequence... keys) {
        eventually(() -> {
            WebElement input = driver.findElement(By.cssSelector(selector));
            input.clear();
            input.sendKeys(keys);
        });
    }

    /** Types at whatever has the focus. */
    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    String focused() {
        return driver.switchTo().activeElement().getAccessibleName();
    }

    /** Waits until the elements that match show all of these between them. */
    void expect(String selector, String... texts) {
        eventually(() -> assertThat(String.join("\n", texts(selector))).contains(texts));
    }

    /** What each matching element shows at this moment. */
    List<String> texts(String selector) {
        Object found = run("return [...document.querySelectorAll(arguments[0])].map(e => e.innerText)", selector);
        return ((List<?>) found).stream().map(String::valueOf).toList();
    }

    Object run(String script, Object... arguments) {
        return driver.executeScript(script, arguments);
    }

    /** The addresses that the tab's back and forward buttons lead to. */
    List<String> history() {
        Object entries =
                driver.executeCdpCommand("Page.getNavigationHistory", Map.of()).get("entries");
        return ((List<?>) entries)
                .stream()
                        .map(entry -> ((Map<?, ?>) entry).get("url").toString())
                        .toList();
    }

    void reload() {
        driver.navigate().refresh();
    }

    String downloaded(String name) {
        eventually(() -> assertThat(downloads.resolve(name)).isNotEmptyFile());
        return Checkout.read(downloads.resolve(name));
    }

    static void eventually(ThrowingRunnable assertion) {
        Awaitility.await()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .atMost(Duration.ofSeconds(30))
                .ignoreExceptionsInstanceOf(WebDriverException.class)
                .untilAsserted(assertion);
    }

    private static WebElement control(String text) {
        String within = driver.findElements(By.cssSelector("dialog[open]")).isEmpty() ? "" : "//dialog[@open]";
        return driver.findElement(
                By.xpath(within + "//*[self::a or self::button][descendant::text() = '" + text + "']"));
    }

    /** Given both programs' paths, Selenium looks for nothing, downloads nothing and reports nothing. */
    private static ChromeDriver driver() {
        if (driver == null) {
            ChromeOptions options = new ChromeOptions()
                    .setBinary(ExternalProgram.require("chromium", "chromium-browser", "google-chrome")
                            .toFile())
                    .addArguments("--headless", "--disable-gpu", "--lang=en-US", "--no-first-run", "--no-proxy-server")
                    .addArguments("--disable-background-networking", "--disable-component-update")
                    .addArguments("--disable-quic", "--disable-sync", "--disable-dev-shm-usage")
                    .addArguments("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
            if ("root".equals(System.getProperty("user.name"))) {
                options.addArguments("--no-sandbox");
            }
            ChromeDriverService service = new ChromeDriverService.Builder()
                    .usingDriverExecutable(
                            ExternalProgram.require("chromedriver").toFile())
                    .build();
            driver = new ChromeDriver(service, options);
            Runtime.getRuntime().addShutdownHook(new Thread(driver::quit));
        }
        return driver;
    }
}
