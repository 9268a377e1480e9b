package dev.lockstep.report.page;

import dev.lockstep.Tools;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.ArgumentsProvider;
import org.junit.jupiter.params.support.ParameterDeclarations;

/** Chromium, and Firefox too if it and geckodriver are on the PATH. Each starts once, and ends with the last test. */
final class InstalledBrowsers implements ArgumentsProvider {
    @Override
    public Stream<Arguments> provideArguments(ParameterDeclarations parameters, ExtensionContext context) {
        ExtensionContext.Store started = context.getRoot().getStore(ExtensionContext.Namespace.create(Browser.class));
        Path program = Tools.find("chromium", "chromium-browser");
        Path driver = Tools.find("chromedriver");
        Object chromium = started.getOrComputeIfAbsent(program, unused -> Browser.chromium(program, driver));
        Optional<Object> firefox = Tools.onPath("geckodriver")
                .flatMap(gecko -> Tools.onPath("firefox", "firefox-esr")
                        .map(found -> started.getOrComputeIfAbsent(found, unused -> Browser.firefox(found, gecko))));
        return Stream.concat(Stream.of(chromium), firefox.stream()).map(Arguments::of);
    }
}
