<p>${products?size} products</p>
