package dev.lockstep.report.page;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.PointerInput;
import org.openqa.selenium.interactions.WheelInput.ScrollOrigin;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.RemoteWebDriver;

/**
 * A headless browser. It and its driver are named, so Selenium looks for neither on the network, and both listen on
 * loopback only.
 */
final class Browser implements AutoCloseable {
    private static final int MAX_LOOKS = 1_200;

    private final RemoteWebDriver driver;
    private final Supplier<List<String>> console;
    private List<Integer> size = List.of();

    private Browser(RemoteWebDriver driver, Supplier<List<String>> console) {
        this.driver = driver;
        this.console = console;
    }

    static Browser chromium(Path program, Path driverProgram) {
        ChromeOptions options = new ChromeOptions()
                .setBinary(program.toFile())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-dev-shm-usage",
                        "--disable-smooth-scrolling",
                        "--disable-sync");
        if (new UnixSystem().getUid() == 0) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL"));
        ChromeDriverService service = new ChromeDriverService.Builder()
                .usingDriverExecutable(driverProgram.toFile())
                .usingPort(freePort())
                .build();
        ChromeDriver driver = new ChromeDriver(service, options);
        return new Browser(
                driver,
                () -> driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                        .map(LogEntry::getMessage)
                        .toList());
    }

    static Browser firefox(Path program, Path driverProgram) {
        FirefoxOptions options = new FirefoxOptions()
                .setBinary(program)
                .addArguments("--headless")
                .addPreference("network.dns.disabled", true)
                .addPreference("general.smoothScroll", false)
                .enableBiDi();
        GeckoDriverService service = new GeckoDriverService.Builder()
                .usingDriverExecutable(driverProgram.toFile())
                .usingPort(freePort())
                .withWebSocketPort(freePort())
                .build();
        FirefoxDriver driver = new FirefoxDriver(service, options);
        List<String> errors = new CopyOnWriteArrayList<>();
        driver.script().addJavaScriptErrorHandler(error -> errors.add(error.getText()));
        return new Browser(driver, () -> {
            List<String> seen = List.copyOf(errors);
            errors.clear();
            return seen;
        });
    }

    /** In a window whose inside has this size. */
    void open(Path file, int width, int height) {
        if (!size.equals(List.of(width, height))) {
            size = List.of(width, height);
            Dimension window = driver.manage().window().getSize();
            driver.manage()
                    .window()
                    .setSize(new Dimension(
                            window.width + width - (int) number("innerWidth"),
                            window.height + height - (int) number("innerHeight")));
            waitUntil(() -> number("innerWidth") == width && number("innerHeight") == height);
        }
        driver.get(file.toUri().toString());
    }

    List<WebElement> all(String selector) {
        return driver.findElements(By.cssSelector(selector));
    }

    WebElement one(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    String text(String selector) {
        return one(selector).getText();
    }

    /** The text of each match, seen or not. */
    List<String> texts(String selector) {
        return each(selector, "element.textContent");
    }

    /** An expression in {@code element}, as text, for each match. */
    List<String> each(String selector, String expression) {
        Object values = driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(element => `${" + expression + "}`)",
                selector);
        return ((List<?>) requireNonNull(values)).stream().map(String::valueOf).toList();
    }

    double number(String expression) {
        return Double.parseDouble(each("body", expression).get(0));
    }

    /** Whether the middle of the first match is on the screen and nothing covers it. */
    boolean shows(String selector) {
        return Boolean.parseBoolean(each(
                        selector,
                        "(box => element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)))(element.getBoundingClientRect())")
                .get(0));
    }

    void press(CharSequence... keys) {
        actions().sendKeys(keys).perform();
    }

    void click(String selector) {
        one(selector).click();
    }

    /** Chooses an option by its value, and leaves the focus on the picker. */
    void pick(String picker, Object value) {
        click(picker + " option[value='" + value + "']");
        driver.executeScript("arguments[0].focus()", one(picker));
    }

    /** Moves the pointer to a place in the window. */
    Actions at(double x, double y) {
        return actions()
                .tick(actions()
                        .getActivePointer()
                        .createPointerMove(Duration.ZERO, PointerInput.Origin.viewport(), (int) Math.round(x), (int)
                                Math.round(y)));
    }

    /** Turns the wheel over the middle of an element. */
    void wheel(String selector, int down, boolean withControl) {
        Actions actions = withControl ? actions().keyDown(Keys.CONTROL) : actions();
        actions.scrollFromOrigin(ScrollOrigin.fromElement(one(selector)), 0, down);
        (withControl ? actions.keyUp(Keys.CONTROL) : actions).perform();
    }

    void waitUntil(BooleanSupplier condition) {
        for (int looks = 0; !condition.getAsBoolean(); looks++) {
            assertThat(looks).as("looks for a condition that never held").isLessThan(MAX_LOOKS);
            LockSupport.parkNanos(Duration.ofMillis(25).toNanos());
        }
    }

    /** What the console has shown since the last call. */
    List<String> console() {
        return console.get();
    }

    @Override
    public void close() {
        driver.quit();
    }

    @Override
    public String toString() {
        return driver.getCapabilities().getBrowserName();
    }

    private Actions actions() {
        return new Actions(driver, Duration.ZERO);
    }

    /** Selenium's own search for a port would try it on every interface. */
    private static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
