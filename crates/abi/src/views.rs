//! The annotations of views of JavaScript objects.

names! { VIEW_NAMES:
    js_class = "cortado/js/JsClass" {}
    js_constructor = "cortado/js/JsConstructor" {}
    js_index = "cortado/js/JsIndex" {}
    js_method = "cortado/js/JsMethod" {}
    js_property = "cortado/js/JsProperty" {}

    any_view = "cortado/js/JsValue" {
        /// The loader implements this itself.
        method VIEWED_AS = "viewedAs", "(Ljava/lang/String;)Lcortado/js/JsValue;";
    }
}
