<h1>Welcome ${user}!</h1>
<ul>
<#list products as product>
  <li>${product.name?cap_first}: ${product.price}<#if product.price gt 100> (free delivery)</#if></li>
</#list>
</ul>
<#include "footer.ftlh">
