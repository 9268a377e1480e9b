package dev.lockstep.report;

import de.erichseifert.vectorgraphics2d.VectorGraphics2D;
import de.erichseifert.vectorgraphics2d.svg.SVGProcessor;
import de.erichseifert.vectorgraphics2d.util.PageSize;
import de.rototor.pdfbox.graphics2d.PdfBoxGraphics2D;
import dev.lockstep.input.InputException;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import javax.imageio.ImageIO;
import org.apache.pdfbox.pdfwriter.compress.CompressParameters;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;

/** The formats of a plot. A PDF is for a paper: it has the width of a column or of a page, and no title. */
enum PlotFormat {
    SVG,
    PNG,
    PDF;

    private static final int PNG_SCALE = 2;
    private static final double SVG_SCALE = 1.5;

    /** A plot of one panel is then 3.5 inches wide. */
    private static final float POINTS_PER_PIXEL = 0.525f;

    static Optional<PlotFormat> find(Path file) {
        return Arrays.stream(values())
                .filter(format -> file.toString().toUpperCase(Locale.ROOT).endsWith("." + format))
                .findFirst();
    }

    static PlotFormat of(Path file) {
        return find(file)
                .orElseThrow(() ->
                        new InputException("cannot write a plot to " + file + ": end the name in .svg, .png or .pdf"));
    }

    boolean hasTitle() {
        return this != PDF;
    }

    void write(PlotDrawing drawing, OutputStream out) throws IOException {
        switch (this) {
            case SVG -> writeSvg(drawing, out);
            case PDF -> writePdf(drawing, out);
            case PNG -> writePng(drawing, out);
        }
    }

    private static void writePng(PlotDrawing drawing, OutputStream out) throws IOException {
        BufferedImage image = new BufferedImage(
                PNG_SCALE * drawing.width(), PNG_SCALE * drawing.height(), BufferedImage.TYPE_INT_RGB);
        Graphics2D canvas = image.createGraphics();
        canvas.scale(PNG_SCALE, PNG_SCALE);
        drawing.paint(canvas);
        ImageIO.write(image, "png", out);
    }

    private static void writeSvg(PlotDrawing drawing, OutputStream out) throws IOException {
        VectorGraphics2D canvas = new VectorGraphics2D();
        canvas.scale(SVG_SCALE, SVG_SCALE);
        drawing.paint(canvas);
        new SVGProcessor()
                .getDocument(
                        canvas.getCommands(), new PageSize(SVG_SCALE * drawing.width(), SVG_SCALE * drawing.height()))
                .writeTo(out);
    }

    private static void writePdf(PlotDrawing drawing, OutputStream out) throws IOException {
        PDRectangle size = new PDRectangle(POINTS_PER_PIXEL * drawing.width(), POINTS_PER_PIXEL * drawing.height());
        try (PDDocument document = new PDDocument()) {
            PdfBoxGraphics2D canvas = new PdfBoxGraphics2D(document, size.getWidth(), size.getHeight());
            canvas.scale(POINTS_PER_PIXEL, POINTS_PER_PIXEL);
            drawing.paint(canvas);
            canvas.dispose();
            PDPage page = new PDPage(size);
            document.addPage(page);
            try (PDPageContentStream content = new PDPageContentStream(document, page)) {
                content.drawForm(canvas.getXFormObject());
            }
            // The default is the time of day, with which no two files would be equal.
            document.setDocumentId(0L);
            // Compressed objects need PDF 1.6, of which pdfLaTeX warns.
            document.save(out, CompressParameters.NO_COMPRESSION);
        }
    }
}
