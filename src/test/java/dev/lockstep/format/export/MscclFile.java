package dev.lockstep.format.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

/** MSCCL's XML as the runtime's parser reads it: misc/msccl/msccl_parser.cc of Azure/msccl-executor-nccl at c6f6b36. */
record MscclFile(String text, Element algorithm, List<Block> blocks) {
    record Block(int rank, int id, int sendPeer, int receivePeer, int channel, List<Element> steps) {}

    static MscclFile parse(String text) throws Exception {
        Element algorithm = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(text)))
                .getDocumentElement();
        List<Block> blocks = new ArrayList<>();
        for (Element gpu : below(algorithm, "gpu")) {
            below(gpu, "tb")
                    .forEach(block -> blocks.add(new Block(
                            number(gpu, "id"),
                            number(block, "id"),
                            number(block, "send"),
                            number(block, "recv"),
                            number(block, "chan"),
                            below(block, "step"))));
        }
        return new MscclFile(text, algorithm, blocks);
    }

    static int number(Element element, String key) {
        return Integer.parseInt(element.getAttribute(key));
    }

    static List<Element> below(Element parent, String tag) {
        NodeList nodes = parent.getElementsByTagName(tag);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> (Element) nodes.item(i))
                .toList();
    }

    int ranks() {
        return number(algorithm, "ngpus");
    }

    /** Asserts all that the parser checks or takes for granted. */
    void assertLoads() {
        assertThat(text).startsWith("<algo ").doesNotContain("\t", " />");
        assertThat(Pattern.compile("name=\"([^\"]*)\"").matcher(text).results())
                .allMatch(name -> name.group(1).getBytes(StandardCharsets.UTF_8).length <= 255);
        assertThat(algorithm.getAttribute("proto")).isEqualTo("Simple");
        assertThat(algorithm.getAttribute("coll")).isIn("allgather", "reducescatter", "allreduce", "alltoall");
        assertThat(List.of("minBytes", "maxBytes", "inplace", "outofplace")).allMatch(algorithm::hasAttribute);
        assertThat(number(algorithm, "nchannels")).isBetween(1, 32);
        for (Element gpu : below(algorithm, "gpu")) {
            List<Block> own = blocks.stream()
                    .filter(block -> block.rank() == number(gpu, "id"))
                    .toList();
            assertThat(1 + ranks() + below(gpu, "*").size()).isLessThan(4_096);
            assertThat(own).isNotEmpty().allMatch(block -> own.indexOf(block) == block.id());
            own.stream().collect(Collectors.groupingBy(Block::channel)).forEach(this::assertChannel);
            own.forEach(block -> assertSteps(block, gpu));
        }
    }

    private void assertChannel(int channel, List<Block> users) {
        assertThat(channel).isBetween(0, number(algorithm, "nchannels") - 1);
        assertThat(users)
                .hasSizeLessThanOrEqualTo(32)
                .noneMatch(block -> block.rank() == block.sendPeer() || block.rank() == block.receivePeer());
        assertThat(users.stream().map(Block::sendPeer).filter(peer -> peer >= 0))
                .doesNotHaveDuplicates();
        assertThat(users.stream().map(Block::receivePeer).filter(peer -> peer >= 0))
                .doesNotHaveDuplicates();
    }

    /** The kernel counts a step for each dependence, so a nop needs one, and so does the step after it. */
    private static void assertSteps(Block block, Element gpu) {
        assertThat(block.steps()).hasSizeBetween(1, 64);
        boolean afterNop = false;
        for (int index = 0; index < block.steps().size(); index++) {
            Element step = block.steps().get(index);
            boolean isNop = step.getAttribute("type").equals("nop");
            assertThat(number(step, "s")).isEqualTo(index);
            assertThat(number(step, "depid")).isBetween(isNop || afterNop ? 0 : -1, (int) Byte.MAX_VALUE);
            assertThat(number(step, "cnt")).isBetween(isNop ? 0 : 1, 71);
            for (String role : isNop ? List.<String>of() : List.of("src", "dst")) {
                int room = Math.min(1 << 15, number(gpu, step.getAttribute(role + "buf") + "_chunks"));
                assertThat(number(step, role + "off")).isBetween(0, room - number(step, "cnt"));
            }
            afterNop = isNop;
        }
        assertThat(afterNop).isFalse();
    }
}
