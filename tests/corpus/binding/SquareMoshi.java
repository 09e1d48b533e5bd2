//DEPS com.squareup.moshi:moshi:1.15.2
package com.example;

import com.squareup.moshi.Json;
import com.squareup.moshi.JsonAdapter;
import com.squareup.moshi.Moshi;
import java.util.List;

public class SquareMoshi {
    enum Suit { CLUBS, DIAMONDS, HEARTS, SPADES }

    static class Card {
        char rank;
        Suit suit;
    }

    static class Hand {
        @Json(name = "hidden_card")
        Card hidden;
        List<Card> visible;
    }

    public static void main(String[] args) throws Exception {
        JsonAdapter<Hand> adapter = new Moshi.Builder().build().adapter(Hand.class);
        Hand hand = adapter.fromJson("""
                {"hidden_card": {"rank": "6", "suit": "SPADES"}, "visible": [{"rank": "A", "suit": "HEARTS"}]}""");
        System.out.println(hand.hidden.suit + " " + hand.visible.get(0).rank);
        System.out.println(adapter.indent("  ").toJson(hand));
    }
}
