import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.*;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.logging.Logger;
import java.util.stream.Collectors;

/** A source for the tools to work on. It uses much of the language, and its layout is deliberately untidy. */
public class Inventory {
  sealed interface Item permits Drink,Bag { BigDecimal price(); }
  record Drink(String name,BigDecimal price) implements Item {}
  record Bag(Roast roast,int grams,LocalDate roasted) implements Item {
    public BigDecimal price() { return BigDecimal.valueOf(grams*(roast==Roast.DARK?3L:4L),2); } }
  enum Roast { LIGHT,MEDIUM,DARK }

  private static final Logger LOG=Logger.getLogger("inventory");
  private final Map<String,List<Item>> shelves=new TreeMap<>();

  synchronized <T extends Item> T add(String shelf,T item) { shelves.computeIfAbsent(shelf,absent->new ArrayList<>()).add(item); return item; }

  static String describe(Item item) {
    if (item instanceof Bag bag&&bag.grams()>0) return switch (bag.roast()) { case LIGHT,MEDIUM -> "café "+bag.grams(); case DARK -> { LOG.fine("dark"); yield "☕"; } };
    return """
        a drink
        """.strip(); }

  Map<Boolean,String> report() { return shelves.values().stream().flatMap(List::stream).sorted(Comparator.comparing(Item::price).reversed()).collect(Collectors.partitioningBy(item->item instanceof Drink,Collectors.mapping(Inventory::describe,Collectors.joining(", ")))); }

  public static void main(String... args) throws Exception {
    var inventory=new Inventory();
    try (Scanner lines=new Scanner("cortado 3.20")) {
      while (lines.hasNext()) { String name=lines.next(); switch (name) { case "tea": continue; default: inventory.add("bar",new Drink(name,new BigDecimal(lines.next()))); } }
    } catch (NumberFormatException|NoSuchElementException e) { throw new IllegalStateException(e); } finally { LOG.finest("read"); }
    inventory.add("shop",new Bag(Roast.DARK,250,LocalDate.of(2024,2,29)));
    System.out.println(CompletableFuture.supplyAsync(new Supplier<Object>() { @Override public Object get() { return inventory.report(); } }).get());
  }
}
